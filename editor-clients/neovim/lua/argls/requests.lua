-- Asks the server, for a command that the user gave.
local messages = require("argls.messages")
local places = require("argls.places")
local server = require("argls.server")
local status = require("argls.status")

local M = {}

local POLL_MILLISECONDS = 50

local function why_not_attached(buffer)
  if status.of(buffer) then
    return status.of(buffer).detail
  elseif vim.api.nvim_buf_get_name(buffer) == "" then
    return "Save this buffer as a .md, .tex or .txt file first."
  end
  return "Not attached to this buffer. See :checkhealth argls"
end

---@param on_answer? fun(result: any)
local function send(client, method, params, on_answer, buffer)
  client:request(method, params, function(failure, result)
    if failure then
      messages.warn(failure.message)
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

--- Like `client`, and with the place as that client counts it.
---@param place? argls.Place The cursor by default.
---@return vim.lsp.Client? client
---@return lsp.Range? range
function M.client_and_range(place)
  local client = M.client()
  return client, client and places.range(place or places.cursor(), client)
end

---@param on_answer fun(result: any, client: vim.lsp.Client, buffer: integer)
---@param more? table Further params.
---@param if_none? string What to say if the answer is null.
function M.about_document(method, on_answer, more, if_none)
  local client, buffer = M.client(), vim.api.nvim_get_current_buf()
  if not client then
    return
  end
  local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) } }
  send(client, method, vim.tbl_extend("error", params, more or {}), function(result)
    if result then
      on_answer(result, client, buffer)
    elseif if_none then
      messages.tell(if_none)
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

--- Starts the server if no buffer has, and waits until it can be asked.
---@param use fun(client: vim.lsp.Client)
function M.with_server(use)
  if not vim.lsp.is_enabled("argls") then
    return messages.warn("The plugin is not enabled. See :help argls-install")
  elseif not (server.chosen_command() or server.find()) then
    return messages.warn(status.MISSING.detail)
  end
  local config = vim.deepcopy(vim.lsp.config.argls)
  config.root_dir = nil
  local id = vim.lsp.start(config, { attach = false, reuse_client = config.reuse_client })
  -- No event tells of a client that has no buffer.
  local function look()
    local client = id and vim.lsp.get_client_by_id(id)
    if not client or client:is_stopped() then
      messages.warn("The server did not start. See :checkhealth argls")
    elseif client.initialized then
      use(client)
    else
      vim.defer_fn(look, POLL_MILLISECONDS)
    end
  end
  look()
end

return M
