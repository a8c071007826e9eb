local M = {}

local function at(level)
  return function(text)
    vim.notify("argls: " .. text, level)
  end
end

M.tell = at(vim.log.levels.INFO)
M.warn = at(vim.log.levels.WARN)

--- Some of the server's messages bring their own prefix.
---@param failure lsp.ResponseError
function M.fail(failure)
  M.warn((failure.message:gsub("^argls: ", "")))
end

function M.counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

return M
