local au = 149597870.7

local function is_near(value, wanted)
  return value ~= nil and math.abs(value / wanted - 1) < 0.06
end

lesson {
  {
    text = "A planet's orbit is an ellipse, with the Sun at one focus. That is Kepler's first law. "
      .. "This one starts as a circle, which is an ellipse too.",
    task = "Stretch it: drag the yellow knob to push the planet by about 6 km/s.",
    cues = { "pause", "select Planet", "from 80, 270", "speed 60 d" },
    draw = "axes Planet",
    slider = { 0, 10, "km/s", pushes = "Planet" },
    act = function(speed)
      if sim.exists("Planet") then sim.command { action = "burn", body = "Planet", prograde = speed } end
    end,
    done = function()
      local orbit = sim.exists("Planet") and sim.orbit("Planet")
      return orbit and orbit.e > 0.25 and orbit.e < 0.8
    end,
    hint = "The eccentricity should lie between 0.25 and 0.8. Push again or, if you went too far, undo.",
  },
  {
    enter = function()
      local orbit, sun = sim.orbit("Planet"), sim.body("Sun")
      state.ratio = orbit.apocentre / orbit.pericentre
      state.fastest = math.sqrt(sun.gm * (1 + orbit.e) / orbit.pericentre)
    end,
    text = "Watch it hurry past the Sun and dawdle far out. Each slice takes the same time, and "
      .. "each has the same area. That is the second law: twice as far means half as fast.",
    task = function()
      return { "At its nearest it moves at {:.1f} km/s, and its farthest point is {:.2f} "
        .. "times as far. How many km/s does it move there?", state.fastest, state.ratio }
    end,
    cues = { "play" },
    draw = "areas Planet; velocity Planet",
    slider = { 0, 40, "km/s" },
    answer = function(_, number) return is_near(number, state.fastest / state.ratio) end,
    hint = "Twice as far means half as fast. Or watch the arrow at the far end.",
  },
  {
    enter = function()
      sim.command { action = "spawn", name = "Outer", parent = "Sun", a = 4 * au, radius = 6000,
                    colour = "#ffaa64" }
      state.launch = sim.time()
    end,
    text = "Right. The third law compares orbits: the square of the period grows as the cube of the size.",
    task = "A circle of 1 au takes a year. How many years does the new one of 4 au take?",
    cues = { "pause", "distance 16 au" },
    draw = "gap Sun, Outer; velocity Planet; velocity Outer",
    choices = { "4 years.", "8 years.", "16 years." },
    answer = function(_, number) return is_near(number, 8) end,
    hint = "Take 4 times 4 times 4, and then the square root.",
  },
  {
    text = "Let us time it.",
    task = "Wait for one whole turn.",
    cues = { "speed 300 d", "play" },
    done = function()
      if not sim.exists("Outer") then return false end
      local y = sim.body("Outer", "Sun").position.y
      state.past_half = state.past_half or y < 0
      return state.past_half and y >= 0
    end,
  },
  {
    draw = "velocity Planet; force Planet; velocity Outer; force Outer",
    text = function()
      return { "It took {:.2f} years. Nothing here was told Kepler's laws: they follow "
        .. "from a pull that falls with the square of the distance.", (sim.time() - state.launch) / 365.25 }
    end,
    cues = { "speed 60 d" },
  },
}
