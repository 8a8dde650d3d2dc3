local au, step_days = 149597870.7, 2

-- The world moves both planets by Verlet's method. This push before each step makes the positions
-- of one exactly those of Euler's: it swaps the pull that Verlet would use for the step before's.
local function imitate_euler()
  if not sim.exists("Euler") then return end
  local planet = sim.body("Euler", "Sun")
  local scale = -sim.body("Sun").gm * step_days * 86400 / math.pow(planet.distance, 3)
  local gain, push = {}, {}
  for axis, length in pairs(planet.position) do
    gain[axis] = scale * length
    push[axis] = (state.gain and state.gain[axis] or gain[axis] / 2) - gain[axis]
  end
  state.gain = gain
  sim.command { action = "burn", body = "Euler", delta_v = push }
end

local function distance_of(name)
  return sim.exists(name) and sim.body(name, "Sun").distance / au or 0
end

lesson {
  every = step_days,
  tick = imitate_euler,
  {
    text = "Two planets start on the same circle, and both move in steps of two days. Euler's method "
      .. "goes straight on through each step. Verlet's takes half the pull at each end of it.",
    task = "Will Euler's planet drift in, drift out, or stay?",
    draw = "circle Verlet, 1 au; velocity Euler; force Euler",
    choices = { "It drifts in.", "It drifts out.", "It stays." },
    cues = { "pause", "from 80, 270" },
    answer = function(text) return text:find("out") ~= nil end,
    hint = "Picture a straight line that touches a circle, and where its end lies.",
  },
  {
    enter = function() state.started = sim.time() end,
    text = "Yes: every straight step ends outside the circle.",
    task = "Watch for three years.",
    cues = { "speed 100 d", "play" },
    done = function() return sim.time() - state.started >= 3 * 365.25 end,
  },
  {
    text = function()
      return { "Euler's planet is now {:.2f} au from the Sun, and Verlet's {:.4f} au, for the "
        .. "same work. Euler's error is proportional to the step, and Verlet's to its square.",
        distance_of("Euler"), distance_of("Verlet") }
    end,
    task = "With a step ten times shorter, how many times smaller is Verlet's error?",
    cues = { "pause" },
    draw = "gap Sun, Euler; gap Sun, Verlet",
    choices = { "10 times.", "20 times.", "100 times." },
    answer = function(text, number) return number == 100 or text:find("hundred") ~= nil end,
    hint = "Square the ten.",
  },
  {
    text = "Right. Verlet's steps can also be taken backward exactly, so its error in energy swings "
      .. "to and fro and never builds up. The step inspector, under Expert, takes one of them apart.",
    draw = "velocity Verlet; force Verlet",
    cues = { "select Verlet", "play" },
  },
}
