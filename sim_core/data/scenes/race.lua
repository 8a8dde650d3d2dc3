local pilots = { "Amber", "Azure" }
local near, slow, limit = 10, 0.015, 360 -- km, km/s and minutes
local points_for_fuel = 5 -- For each m/s. A minute costs one.

local function minutes() return sim.time() * 1440 end

function on.start()
  state.scores = {}
  for _, cue in ipairs { "show lesson", "pause", "speed 2 min", "frame Earth, Station", "split 2" } do sim.cue(cue) end
  for view, name in ipairs(pilots) do
    for _, cue in ipairs { "view " .. view, "pilot " .. name, "follow " .. name, "select Station", "distance 450 km",
                           "from 89, 180" } do
      sim.cue(cue)
    end
  end
  sim.cue("ask wait")
  sim.say("Come within 10 km of the station, at under 15 m/s. Each minute costs a point and each m/s five, and the "
    .. "lower score wins. A key gives 1 m/s, and the blue path shows what follows. Beware: to catch up, slow down, "
    .. "because a lower orbit is quicker. Space starts the clock.")
  sim.timer(0)
end

local function judge(name)
  if not sim.exists(name) or not sim.exists("Station") or minutes() > limit then
    state.scores[name] = false
    return sim.say { "{} is out of the race.", name }
  end
  local craft = sim.body(name, "Station")
  if craft.distance > near or craft.speed > slow then return end
  local spent = 1000 * sim.craft(name).spent
  state.scores[name] = math.floor(minutes() + points_for_fuel * spent + 0.5)
  sim.say { "{} is there after {:.0f} minutes and {:.0f} m/s: {} points.", name, minutes(), spent, state.scores[name] }
end

local function result()
  local first, second = state.scores[pilots[1]], state.scores[pilots[2]]
  if first == second then return first and { "It is a tie, at {} points.", first } or "Nobody has arrived." end
  local winner = (not second or first and first < second) and 1 or 2
  local own, other = state.scores[pilots[winner]], state.scores[pilots[3 - winner]]
  if not other then return { "{} wins with {} points.", pilots[winner], own } end
  return { "{} wins with {} points against {}.", pilots[winner], own, other }
end

function on.timer()
  local racing = false
  for _, name in ipairs(pilots) do
    if state.scores[name] == nil then judge(name) end
    racing = racing or state.scores[name] == nil
  end
  if racing then return sim.timer(0) end
  sim.cue("ask end")
  sim.say(result())
  sim.cue("pause")
end
