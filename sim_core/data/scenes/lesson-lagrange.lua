-- By how many percent a probe's distance from Jupiter has changed. One that is gone has hit it.
local function strayed(name)
  if not sim.exists(name) then return 100 end
  return 100 * math.abs(sim.body(name, "Jupiter").distance / state.rest[name] - 1)
end

function on.burn(event)
  if state.nudged and event.body then state.nudged[event.body] = true end
end

lesson {
  {
    enter = function()
      state.rest = { Between = sim.body("Between", "Jupiter").distance, Ahead = sim.body("Ahead", "Jupiter").distance }
      state.nudged = {}
    end,
    text = "The view turns with Jupiter. At five points the two pulls add up to just what a probe "
      .. "needs to turn along with it. The probe Between rests at L1, and Ahead at L4. "
      .. "The contours are like a map of hills: L1 is a pass, and L4 a summit.",
    task = "At which of the two would a probe stay after a nudge?",
    cues = { "pause", "from 85, 270" },
    draw = "potential Sun, Jupiter",
    choices = { "At L1.", "At L4." },
    answer = function(text) return text:find("4") ~= nil or text:find("ahead") ~= nil end,
    hint = "A step from L1 toward either body makes that body's pull the stronger.",
  },
  {
    text = "Let us try it.",
    task = "Nudge both alike, by 20 m/s.",
    choices = { "Nudge them." },
    act = function()
      for name in pairs(state.rest) do
        if sim.exists(name) and not state.nudged[name] then sim.command { action = "burn", body = name, prograde = 0.02 } end
      end
    end,
    done = function() return state.nudged.Between and state.nudged.Ahead end,
    hint = function() return { "{} has had no nudge yet.", state.nudged.Between and "Ahead" or "Between" } end,
  },
  {
    enter = function() state.started, state.worst = sim.time(), { Between = 0, Ahead = 0 } end,
    text = "Both are now a little off balance.",
    task = "Watch for 150 years.",
    cues = { "speed 8 yr", "play" },
    done = function()
      for name, worst in pairs(state.worst) do state.worst[name] = math.max(worst, strayed(name)) end
      return sim.time() - state.started > 150 * 365.25
    end,
  },
  {
    text = function()
      return { "Between fell off its point: its distance from Jupiter changed by up to {:.0f}%. "
        .. "Ahead's changed by {:.0f}%. At L4 the turning bends every slide into a loop, so thousands of Trojan "
        .. "asteroids live there. Craft at L1 or L2 must keep correcting: see the scene l2-station.",
        state.worst.Between, state.worst.Ahead }
    end,
  },
}
