local M = {}

local function at(level)
  return function(text)
    vim.notify("argls: " .. text, level)
  end
end

M.tell = at(vim.log.levels.INFO)
M.warn = at(vim.log.levels.WARN)

function M.counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

return M
