-- A buffer's life with the server: admitted, attached, analysed again and again, detached.
local advice = require("argls.advice")
local hints = require("argls.hints")
local lenses = require("argls.lenses")
local server = require("argls.server")
local status = require("argls.status")

local M = {}

--- Offers the open buffers to the server again, unless the user has not enabled it.
function M.offer_all()
  if vim.lsp.is_enabled("argls") then
    vim.lsp.enable("argls")
  end
end

---@type table<integer, true>
local unnamed = {}

local group = vim.api.nvim_create_augroup("argls.buffers", {})

local function follow(buffer)
  local client = vim.lsp.get_clients({ name = "argls", bufnr = buffer })[1]
  if client then
    advice.follow(client, buffer)
  end
end

vim.api.nvim_create_autocmd("BufEnter", {
  group = group,
  callback = function(args)
    follow(args.buf)
  end,
})

-- Not local to a buffer, since writing one under its first name drops its autocommands.
vim.api.nvim_create_autocmd({ "BufFilePost", "BufWritePost" }, {
  group = group,
  callback = function(args)
    if unnamed[args.buf] then
      unnamed[args.buf] = nil
      vim.schedule(M.offer_all)
    end
  end,
})

---@return boolean admitted
function M.admit(buffer)
  if vim.bo[buffer].buftype ~= "" then
    return false
  end
  -- Neovim gives every unnamed buffer the same URI, and cannot lead a reply back to one.
  if vim.api.nvim_buf_get_name(buffer) == "" then
    unnamed[buffer] = true
    return false
  end
  if not vim.startswith(vim.uri_from_bufnr(buffer), "file:") then
    return false
  end
  if #vim.lsp.get_clients({ name = "argls", bufnr = buffer }) > 0 then
    return true
  end
  if not (server.chosen_command() or server.find()) then
    status.set(buffer, status.MISSING)
    vim.schedule(function()
      vim.notify_once("argls: " .. status.MISSING.detail, vim.log.levels.WARN)
    end)
    return false
  end
  status.set(buffer, status.LOADING)
  return true
end

function M.attached(client, buffer)
  status.set(buffer, status.LOADING, client.id)
  require("argls.highlights").keep_defined(client.server_capabilities.experimental.argls.colours)
  for _, name in ipairs(client.server_capabilities.executeCommandProvider.commands) do
    client.commands[name] = require("argls.corrections").apply
  end
  lenses.take_over(client)
  hints.show(buffer)
  require("argls.tokens").follow_keys(buffer)
  require("argls.findings").show_for(client)
  follow(vim.api.nvim_get_current_buf())
end

function M.analysed(client_id, news)
  local client = vim.lsp.get_client_by_id(client_id)
  for buffer in pairs(client and client.attached_buffers or {}) do
    if vim.uri_from_bufnr(buffer) == news.uri then
      status.set(buffer, news.status, client_id)
      lenses.refresh(client, buffer)
      hints.analysed(buffer, news.version)
      advice.refresh(buffer)
    end
  end
end

function M.detached(client, buffer)
  status.forget(buffer, client.id)
  lenses.clear(buffer)
  hints.forget(buffer)
end

return M
