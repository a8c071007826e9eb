local M = {}

local function at(level)
  return function(text)
    vim.notify("argls: " .. text, level)
  end
end

M.tell = at(vim.log.levels.INFO)
M.warn = at(vim.log.levels.WARN)

return M
