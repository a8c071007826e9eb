-- Parse in depth. The server sends the graph as lenses and hints.
local jobs = require("argls.jobs")
local messages = require("argls.messages")
local places = require("argls.places")
local requests = require("argls.requests")
local settings = require("argls.settings")

local M = {}

---@return { name: string, meaning: string }[] schemes None until the server runs.
local function schemes()
  local client = vim.lsp.get_clients({ name = "argls" })[1]
  return client and client.server_capabilities.experimental.argls.schemes or {}
end

function M.scheme_names()
  return vim.tbl_map(function(scheme)
    return scheme.name
  end, schemes())
end

local function tell_counts(counts)
  local spans = messages.counted(counts.spans, "span")
  messages.tell(
    ("The parse has %s and %s."):format(spans, messages.counted(counts.relations, "link"))
  )
end

---@param place? argls.Place The whole buffer by default.
---@param scheme? string That of the settings by default, or else the user chooses.
function M.start(place, scheme)
  local client, buffer = requests.client(), vim.api.nvim_get_current_buf()
  if not client then
    return
  end
  local argument =
    { uri = vim.uri_from_bufnr(buffer), range = place and places.range(place, client) }
  local function parse(name)
    argument.scheme = name
    messages.tell("Parsing in depth. :Argls parse cancel stops it.")
    requests.command(client, "argls.parse", argument, tell_counts, buffer)
  end
  scheme = scheme or settings.own("scheme")
  if vim.list_contains(M.scheme_names(), scheme) then
    return parse(scheme)
  end
  local function row(each)
    return each.name .. ": " .. each.meaning
  end
  messages.choose(schemes(), "Parse in the scheme:", row, function(chosen)
    parse(chosen.name)
  end)
end

function M.cancel()
  jobs.cancel("parse", "Nothing is being parsed.")
end

function M.clear()
  requests.execute("argls.parse", { scheme = "none" })
end

return M
