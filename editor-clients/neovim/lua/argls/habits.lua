-- The habits that the profile has learned. The server says when one is learned or dropped.
local messages = require("argls.messages")
local requests = require("argls.requests")

local M = {}

local function row(habit)
  return ("%s (%s)"):format(habit.label, habit.origin)
end

local function with_habits(use)
  requests.for_profile("argls.listHabits", nil, function(habits)
    if #habits == 0 then
      messages.tell("This profile has no habits.")
    else
      use(habits)
    end
  end)
end

function M.list()
  with_habits(function(habits)
    messages.tell("Habits:\n" .. table.concat(vim.tbl_map(row, habits), "\n"))
  end)
end

function M.drop()
  with_habits(function(habits)
    vim.ui.select(habits, { prompt = "Drop a habit:", format_item = row }, function(habit)
      if habit then
        requests.for_profile("argls.dropHabit", { from = habit.from, to = habit.to })
      end
    end)
  end)
end

return M
