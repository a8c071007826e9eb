-- Asks the server about the current buffer, for a command that the user gave.
local messages = require("argls.messages")
local status = require("argls.status")

local M = {}

local function why_not_attached(buffer)
  if status.of(buffer) then
    return status.of(buffer).detail
  elseif vim.api.nvim_buf_get_name(buffer) == "" then
    return "Save this buffer as a .md or .txt file first."
  end
  return "Not attached to this buffer. See :checkhealth argls"
end

---@param params fun(uri: string): table
---@param on_answer fun(result: any, client: vim.lsp.Client, buffer: integer)
local function ask(method, params, on_answer)
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ name = "argls", bufnr = buffer })[1]
  if not client then
    return messages.warn(why_not_attached(buffer))
  end
  client:request(method, params(vim.uri_from_bufnr(buffer)), function(failure, result)
    if failure then
      messages.warn(failure.message)
    elseif result then
      on_answer(result, client, buffer)
    end
  end, buffer)
end

function M.about_document(method, on_answer)
  ask(method, function(uri)
    return { textDocument = { uri = uri } }
  end, on_answer)
end

function M.execute(command, argument, on_answer)
  ask("workspace/executeCommand", function(uri)
    return { command = command, arguments = { vim.tbl_extend("error", argument, { uri = uri }) } }
  end, on_answer)
end

return M
