-- The quickfix list of a class: where the model is least sure, in the essays not yet reviewed.
local M = {}

local MOST_ROWS = 10

---@class argls.Essay An entry of the server's listing.
---@field uri string
---@field student string
---@field reviewed boolean
---@field quiet? string
---@field doubts { range: lsp.Range, confidence: number, label: string, excerpt: string }[]

---@type { id: integer, uris: string[], entries: table<string, table[]> }?
local list

---@param essay argls.Essay
local function entries_of(essay, client)
  if essay.reviewed then
    return {}
  end
  local function entry(lnum, col, text, excerpt)
    return {
      bufnr = vim.uri_to_bufnr(essay.uri),
      module = essay.student,
      lnum = lnum,
      col = col,
      text = text,
      user_data = essay.uri .. " " .. excerpt,
    }
  end
  if #essay.doubts == 0 then
    local quiet = type(essay.quiet) == "string" and essay.quiet
    return { entry(1, 1, quiet or "No doubts, and not yet reviewed.", "") }
  end
  return vim.tbl_map(function(doubt)
    local location = { uri = essay.uri, range = doubt.range }
    local place = vim.lsp.util.locations_to_items({ location }, client.offset_encoding)[1]
    local text = ("%d%% %s: %s"):format(100 * doubt.confidence, doubt.label, doubt.excerpt)
    return entry(place.lnum, place.col, text, doubt.excerpt)
  end, essay.doubts)
end

--- Where the current entry now stands, or else the last one before it, so that :cnext skips none.
local function index_in(entries)
  local indexes, old = {}, vim.fn.getqflist({ id = list.id, idx = 0, items = true })
  for index, entry in ipairs(entries) do
    indexes[entry.user_data] = index
  end
  for index = old.idx, 1, -1 do
    local entry = old.items[index]
    if entry and indexes[entry.user_data] then
      return indexes[entry.user_data]
    end
  end
  return 1
end

local function fill()
  local entries, left = {}, 0
  for _, uri in ipairs(list.uris) do
    vim.list_extend(entries, list.entries[uri])
    left = left + math.min(#list.entries[uri], 1)
  end
  vim.fn.setqflist({}, "r", {
    id = list.id,
    title = ("Class: %d of %d to review"):format(left, #list.uris),
    items = entries,
    idx = #entries > 0 and index_in(entries) or nil,
  })
  return #entries
end

-- Neovim keeps only so many lists.
local function number()
  return list and vim.fn.getqflist({ id = list.id, nr = 0 }).nr or 0
end

---@param essays argls.Essay[]
function M.show(essays, client)
  if number() == 0 then
    vim.fn.setqflist({}, " ", { nr = "$", items = {} })
  else
    vim.cmd(("silent %dchistory"):format(number()))
  end
  list = { id = vim.fn.getqflist({ id = 0 }).id, uris = {}, entries = {} }
  for index, essay in ipairs(essays) do
    list.uris[index], list.entries[essay.uri] = essay.uri, entries_of(essay, client)
  end
  local count = fill()
  if count > 0 then
    vim.cmd(("botright copen %d"):format(math.min(count, MOST_ROWS)))
    vim.wo[0][0].wrap = false
  end
end

---@param essay argls.Essay
function M.changed(client_id, essay)
  local client = vim.lsp.get_client_by_id(client_id)
  if client and number() > 0 and list.entries[essay.uri] then
    list.entries[essay.uri] = entries_of(essay, client)
    fill()
  end
end

return M
