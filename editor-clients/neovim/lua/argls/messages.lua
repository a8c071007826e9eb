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

--- It waits for the end of Insert mode, where a long message would stop the typing at a prompt.
---@param message lsp.ShowMessageParams
function M.relay(message)
  local function show()
    local say = message.type <= vim.lsp.protocol.MessageType.Warning and M.warn or M.tell
    say((message.message:gsub("^argls: ", "")))
  end
  if vim.fn.mode():find("^[iR]") then
    vim.api.nvim_create_autocmd("ModeChanged", { pattern = "*:n", once = true, callback = show })
  else
    show()
  end
end

function M.counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

return M
