local au, wanted = 149597870.7, 16 -- km, and km/s about the Sun

-- Until it has passed Jupiter and is well away again, or has hit it.
local function is_near()
  if not sim.exists("Probe") then return false end
  local probe, parting = sim.body("Probe", "Jupiter"), 0
  for axis, length in pairs(probe.position) do parting = parting + length * probe.velocity[axis] end
  return parting < 0 or probe.distance < 0.4 * au
end

lesson {
  {
    enter = function() state.first = sim.body("Probe", "Sun").speed end,
    text = "A probe has climbed to Jupiter's orbit, and has little speed left. Jupiter comes up from behind at 13 km/s. "
      .. "On the right is a closer view.",
    task = "Where should the probe pass, to gain speed?",
    cues = { "pause", "from 89, 270", "select Probe", "split 2", "view 2", "follow Jupiter", "distance 2.6 au",
             "select Probe", "view 1" },
    draw = "velocity Probe, Sun; velocity Jupiter, Sun",
    choices = { "In front of Jupiter.", "Behind Jupiter." },
    right = 2,
    hint = "From which side would Jupiter pull it the way that Jupiter goes?",
  },
  {
    text = "Right. A small push now decides where it passes, and the blue path shows what follows.",
    task = "Drag the yellow knob until that path swings far out. Leave Jupiter at over 16 km/s.",
    cues = { "speed 30 d" },
    slider = { -0.2, 0.55, "km/s", pushes = "Probe" },
    act = function(speed)
      state.push = math.abs(speed)
      if sim.exists("Probe") then sim.command { action = "burn", body = "Probe", prograde = speed } end
    end,
    busy = is_near,
    done = function() return sim.exists("Probe") and not is_near() and sim.body("Probe", "Sun").speed > wanted end,
    hint = function()
      if not sim.exists("Probe") then return "It has hit Jupiter. Undo, and try another push." end
      return { "It has {:.1f} km/s. Undo, and try a push forward, so that it passes closer.", sim.body("Probe", "Sun").speed }
    end,
  },
  {
    text = function()
      return { "It came with {:.1f} km/s and leaves with {:.1f}, for a push of {:.2f}. About Jupiter its speed is as "
        .. "before, and only turned. The gain comes out of Jupiter's own motion. So the Voyagers left the solar system.",
        state.first, sim.body("Probe", "Sun").speed, state.push or 0 }
    end,
    cues = { "pause" },
    draw = "velocity Probe, Sun; velocity Jupiter, Sun; axes Probe",
  },
}
