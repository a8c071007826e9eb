-- The profile's personal markers.
local corrections = require("argls.corrections")
local messages = require("argls.messages")
local requests = require("argls.requests")

local M = {}

local function row(marker)
  return ("%s → %s"):format(marker.phrase, marker.element)
end

local function with_markers(use)
  requests.for_profile("argls.listMarkers", nil, function(markers)
    if #markers == 0 then
      messages.tell("This profile has no personal markers.")
    else
      use(markers)
    end
  end)
end

function M.list()
  with_markers(function(markers)
    messages.tell("Personal markers:\n" .. table.concat(vim.tbl_map(row, markers), "\n"))
  end)
end

---@param place? argls.Place
---@param element? string
---@param phrase? string
function M.add(place, element, phrase)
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
function M.remove(phrase)
  if phrase then
    return requests.for_profile("argls.removeMarker", { phrase = phrase }, function()
      messages.tell("The marker is removed.")
    end)
  end
  with_markers(function(markers)
    vim.ui.select(markers, { prompt = "Remove a marker:", format_item = row }, function(marker)
      if marker then
        M.remove(marker.phrase)
      end
    end)
  end)
end

return M
