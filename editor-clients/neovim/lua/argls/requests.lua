-- Asks the server, for a command that the user gave.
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

---@param on_answer? fun(result: any)
local function send(client, method, params, on_answer, buffer)
  client:request(method, params, function(failure, result)
    if failure then
      -- Some of the server's messages bring their own prefix.
      messages.warn((failure.message:gsub("^argls: ", "")))
    elseif on_answer then
      on_answer(result)
    end
  end, buffer)
end

---@param on_answer? fun(result: any)
function M.command(client, command, argument, on_answer, buffer)
  local params = { command = command, arguments = { argument } }
  send(client, "workspace/executeCommand", params, on_answer, buffer)
end

--- The current buffer's client. If there is none, the user is told why.
---@return vim.lsp.Client?
function M.client()
  local buffer = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ name = "argls", bufnr = buffer })[1]
  if not client then
    messages.warn(why_not_attached(buffer))
  end
  return client
end

---@param on_answer fun(result: any, client: vim.lsp.Client, buffer: integer)
---@param more? table Further params.
function M.about_document(method, on_answer, more)
  local client, buffer = M.client(), vim.api.nvim_get_current_buf()
  if not client then
    return
  end
  local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) } }
  send(client, method, vim.tbl_extend("error", params, more or {}), function(result)
    if result then
      on_answer(result, client, buffer)
    end
  end, buffer)
end

--- Runs a command on the current buffer.
function M.execute(command, argument, on_answer)
  local client = M.client()
  if client then
    argument = vim.tbl_extend("error", argument, { uri = vim.uri_from_bufnr(0) })
    M.command(client, command, argument, on_answer)
  end
end

--- Runs a command on the profile, which any buffer may ask for.
function M.for_profile(command, argument, on_answer)
  local client = vim.lsp.get_clients({ name = "argls" })[1]
  if client then
    M.command(client, command, argument or vim.empty_dict(), on_answer)
  else
    messages.warn("The server is not running. Open an essay first.")
  end
end

return M
