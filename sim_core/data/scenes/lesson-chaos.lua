local au = 149597870.7

local function gap()
  return sim.exists("Twin A") and sim.exists("Twin B") and sim.body("Twin A", "Twin B").distance or au
end

local function years() return sim.time() / 365.25 end

lesson {
  {
    text = "Two probes wander between two stars. They start 4 micrometres apart: the least change "
      .. "that the computer's numbers allow there, one unit in the last place.",
    task = "Go on, and wait until they are a kilometre apart.",
    draw = "potential Castor, Pollux; gap Twin A, Twin B",
    cues = { "pause" },
  },
  {
    text = "Each swing past a star stretches the gap.",
    task = "Wait until it reaches a kilometre.",
    cues = { "speed 200 d", "play" },
    done = function() return gap() > 1 end,
  },
  {
    enter = function() state.first = years() end,
    text = function()
      return { "The gap has grown 250 million times in {:.1f} years, and you still cannot "
        .. "see it. It must grow a tenth as much again to be plain.", years() }
    end,
    task = "Will that take years, or millions of years?",
    cues = { "pause" },
    choices = { "A few years.", "Millions of years." },
    answer = function(text) return text:find("year") ~= nil and not text:find("million") end,
    hint = "The gap does not grow by equal amounts. It doubles, again and again.",
  },
  {
    text = "Let us see.",
    task = "Wait until they part.",
    cues = { "play" },
    done = function() return gap() > au / 6 end,
  },
  {
    text = function()
      return { "That took {:.1f} more years. No error is small enough to stay small here, "
        .. "so two runs agree only if every bit does. Orrery gives the same bits on every machine: "
        .. "rewind, and they will part in just the same way.", years() - state.first }
    end,
  },
}
