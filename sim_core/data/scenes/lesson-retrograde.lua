-- Whether the line from Earth to Mars turns the way that the planets go round.
local function goes_east()
  local mars = sim.body("Mars", "Earth")
  return mars.position.x * mars.velocity.y > mars.position.y * mars.velocity.x
end

lesson {
  {
    text = "On the left are Earth and Mars from above, with our line of sight. On the right is what we see along it: "
      .. "Mars among the stars of Leo. From night to night it creeps eastward, to the left.",
    task = "Go on, and watch it.",
    cues = { "pause", "from 89, 270", "split 2", "view 2", "stand 0, 0", "hide horizon", "look Mars", "turn 12, 0",
             "field 65", "show constellations", "view 1" },
    draw = "line Earth, Mars",
  },
  {
    text = "Both planets go round the same way, and neither ever stops.",
    task = "Keep an eye on Mars in the sky.",
    cues = { "speed 10 d", "play" },
    done = function() return not goes_east() end,
  },
  {
    enter = function() state.turned = sim.time() end,
    text = "Mars has stopped in our sky, and is about to go backward.",
    task = "Why?",
    cues = { "pause", "view 2", "show track", "view 1" },
    draw = "line Earth, Mars; velocity Earth; velocity Mars",
    choices = { "Mars turns round in its orbit.", "Earth overtakes it on the inside." },
    right = 2,
    hint = "Compare the two arrows.",
  },
  {
    text = "Right. A slower car seems to slide backward too, while you pass it.",
    task = "Watch the line of sight swing back.",
    cues = { "play" },
    done = goes_east,
  },
  {
    text = function()
      return { "Mars went backward for {:.0f} days, and was nearest and brightest in the middle of them. Copernicus "
        .. "saw that such loops need no explaining once Earth moves too.", sim.time() - state.turned }
    end,
  },
}
