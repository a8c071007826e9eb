-- Changes settings while the server runs.
local messages = require("argls.messages")
local requests = require("argls.requests")

local M = {}

local function notify(method, params)
  for _, client in ipairs(vim.lsp.get_clients({ name = "argls" })) do
    client:notify(method, params)
  end
end

--- Only what the user has set is sent, since all that is sent overrides a teacher's argls.toml.
local function change(values)
  vim.lsp.config("argls", { settings = { argls = values } })
  local settings = vim.lsp.config.argls.settings
  for _, client in ipairs(vim.lsp.get_clients({ name = "argls" })) do
    client.settings = settings
  end
  notify("workspace/didChangeConfiguration", { settings = settings })
end

function M.file_written(buffer)
  local changed = vim.lsp.protocol.FileChangeType.Changed
  notify("workspace/didChangeWatchedFiles", {
    changes = { { uri = vim.uri_from_bufnr(buffer), type = changed } },
  })
end

--- Opens the argls.toml of a folder, with an assignment to fill in.
---@param path? string The working folder by default.
function M.assignment(path)
  local folder = require("argls.folders").uri(path or ".")
  requests.with_server(function(client)
    requests.command(client, "argls.writeAssignment", { folder = folder }, function(written)
      vim.cmd.split(vim.fn.fnameescape(vim.uri_to_fname(written.uri)))
    end)
  end)
end

---@param word? string
function M.threshold(word)
  if not word then
    return requests.about_document("argls/analysis", function(analysis)
      messages.tell(("The threshold is %g."):format(analysis.threshold))
    end)
  end
  local value = tonumber(word)
  if not (value and value >= 0.5 and value <= 0.9) then
    return messages.warn("The threshold is a number from 0.5 to 0.9.")
  end
  change({ threshold = value })
end

--- What the user has set in the editor.
function M.own(key)
  return vim.tbl_get(vim.lsp.config.argls, "settings", "argls", key)
end

---@param name? string
function M.profile(name)
  local client = vim.lsp.get_clients({ name = "argls" })[1]
  -- It waits, so that the very next command has the profile. A server that starts later warns.
  local check = { command = "argls.checkProfile", arguments = { { name = name } } }
  local answer = name and client and client:request_sync("workspace/executeCommand", check)
  if answer and answer.err then
    return messages.warn(answer.err.message)
  elseif name then
    change({ profile = name })
  end
  messages.tell(('The profile is "%s".'):format(M.own("profile") or "default"))
end

---@param word? "on"|"off"
function M.learning(word)
  if word then
    change({ learning = word == "on" })
  end
  messages.tell(M.own("learning") == false and "Learning is off." or "Learning is on.")
end

local function switch(legend, names)
  local switches = {}
  local listed = vim.islist(M.own("elements"))
  for _, entry in ipairs(legend) do
    if vim.list_contains(names, "all") then
      switches[entry.element] = true
    elseif vim.list_contains(names, entry.element) then
      switches[entry.element] = not entry.shown
    elseif listed then
      -- A table replaces the user's list, so it has to say all that the list said.
      switches[entry.element] = entry.shown
    end
  end
  change({ elements = switches })
end

local function row(entry)
  return ("[%s] %s (%d)"):format(entry.shown and "x" or " ", entry.name, entry.count)
end

---@param ... string Elements to switch, or "all". With none, the user chooses from the legend.
function M.elements(...)
  local names = { ... }
  requests.about_document("argls/analysis", function(analysis)
    if #names > 0 then
      return switch(analysis.legend, names)
    end
    messages.choose(analysis.legend, "Show or hide an element:", row, function(entry)
      switch(analysis.legend, { entry.element })
    end)
  end)
end

return M
