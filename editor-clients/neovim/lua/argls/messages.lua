local M = {}

-- Some of the server's messages bring their own prefix.
local function at(level)
  return function(text)
    vim.notify("argls: " .. text:gsub("^argls: ", ""), level)
  end
end

M.tell = at(vim.log.levels.INFO)
M.warn = at(vim.log.levels.WARN)

--- It waits for the end of Insert mode, where a long message would stop the typing at a prompt.
---@param message lsp.ShowMessageParams
function M.relay(message)
  local function show()
    local say = message.type <= vim.lsp.protocol.MessageType.Warning and M.warn or M.tell
    say(message.message)
  end
  if vim.fn.mode():find("^[iR]") then
    vim.api.nvim_create_autocmd("ModeChanged", { pattern = "*:n", once = true, callback = show })
  else
    show()
  end
end

--- `take` is not called if the user chooses nothing.
function M.choose(items, prompt, row, take)
  vim.ui.select(items, { prompt = prompt, format_item = row }, function(item)
    return item and take(item)
  end)
end

function M.counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

return M
