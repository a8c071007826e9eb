-- What the profile has learned: habits, personal markers and an adapted model. The server says
-- when a habit is dropped or a model goes live.
local corrections = require("argls.corrections")
local jobs = require("argls.jobs")
local messages = require("argls.messages")
local requests = require("argls.requests")

local M = {}

local HABITS = {
  command = "argls.listHabits",
  title = "Habits",
  row = function(habit)
    return ("%s (%s)"):format(habit.label, habit.origin)
  end,
}
local MARKERS = {
  command = "argls.listMarkers",
  title = "Personal markers",
  row = function(marker)
    return ("%s → %s"):format(marker.phrase, marker.element)
  end,
}

--- Lists the habits or the markers or, with a prompt, has the user choose one.
local function show(kind, prompt, take)
  requests.for_profile(kind.command, nil, function(items)
    if #items == 0 then
      messages.tell(("This profile has no %s."):format(kind.title:lower()))
    elseif prompt then
      messages.choose(items, prompt, kind.row, take)
    else
      messages.tell(kind.title .. ":\n" .. table.concat(vim.tbl_map(kind.row, items), "\n"))
    end
  end)
end

function M.habits()
  show(HABITS)
end

function M.drop_habit()
  show(HABITS, "Drop a habit:", function(habit)
    requests.for_profile("argls.dropHabit", { from = habit.from, to = habit.to })
  end)
end

function M.markers()
  show(MARKERS)
end

---@param place? argls.Place
---@param element? string
---@param phrase? string
function M.add_marker(place, element, phrase)
  if phrase then
    requests.for_profile("argls.addMarker", { phrase = phrase, element = element })
  elseif not place then
    messages.warn("Select the marker's words, or give an element and a phrase.")
  elseif element then
    corrections.execute_at(place, "argls.addMarker", { element = element })
  else
    corrections.offer(place, {
      command = "argls.addMarker",
      prompt = "Add a marker:",
      empty = "A marker is a phrase of 1 to 5 words of an essay.",
    })
  end
end

---@param phrase? string With none, the user chooses from the list.
function M.remove_marker(phrase)
  if not phrase then
    return show(MARKERS, "Remove a marker:", function(marker)
      M.remove_marker(marker.phrase)
    end)
  end
  requests.for_profile("argls.removeMarker", { phrase = phrase }, function()
    messages.tell("The marker is removed.")
  end)
end

function M.adapt()
  requests.for_profile("argls.adapt")
end

function M.cancel_adapting()
  jobs.cancel("adapt", "The model is not being adapted.")
end

function M.roll_back()
  requests.for_profile("argls.rollBack")
end

return M
