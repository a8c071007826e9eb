-- The argument as a tree, in the window's location list.
local messages = require("argls.messages")
local places = require("argls.places")
local requests = require("argls.requests")

local M = {}

local MOST_ROWS = 15

--- A span of a parse stands under each of its targets, with its own branches only the first time.
local function symbols_of(parse)
  local links_to, linked, placed = vim.defaulttable(), {}, {}
  for _, link in ipairs(parse.relations) do
    table.insert(links_to[link.target], link)
    linked[link.source] = true
  end
  local function symbol(span, link)
    local label, children = span.label, {}
    if link then
      label = ("%s %s %s"):format(label, link.verb, parse.spans[link.target + 1].label:match("%S*"))
    end
    if not placed[span.id] then
      placed[span.id] = true
      for index, incoming in ipairs(links_to[span.id]) do
        children[index] = symbol(parse.spans[incoming.source + 1], incoming)
      end
    end
    return { name = label .. ": " .. span.excerpt, selectionRange = span.range, children = children }
  end
  local symbols = {}
  -- Spans that form a ring have no root, and are left for the second round.
  for _, roots_only in ipairs({ true, false }) do
    for _, span in ipairs(parse.spans) do
      if not (placed[span.id] or (roots_only and linked[span.id])) then
        table.insert(symbols, symbol(span))
      end
    end
  end
  return symbols
end

local function entries_of(symbols, client, buffer)
  local entries = {}
  local function add(symbol, branch, trunk)
    local start = symbol.selectionRange.start
    local _, byte = places.line_and_byte(start, client, buffer)
    table.insert(entries, {
      bufnr = buffer,
      lnum = start.line + 1,
      col = byte + 1,
      text = branch .. symbol.name,
    })
    for index, child in ipairs(symbol.children or {}) do
      local last = index == #symbol.children
      add(child, trunk .. (last and "└ " or "├ "), trunk .. (last and "  " or "│ "))
    end
  end
  for _, symbol in ipairs(symbols) do
    add(symbol, "", "")
  end
  return entries
end

-- The usual rows repeat the file's name, and drop the indentation that draws the tree.
local function rows(wanted)
  local entries = vim.fn.getloclist(wanted.winid, { id = wanted.id, items = true }).items
  return vim.tbl_map(function(entry)
    return ("|%3d| %s"):format(entry.lnum, entry.text)
  end, vim.list_slice(entries, wanted.start_idx, wanted.end_idx))
end

local function show(title, symbols, client, buffer)
  local entries = entries_of(symbols, client, buffer)
  if #entries == 0 then
    return messages.tell("Nothing to outline. " .. require("argls").status(buffer).detail)
  end
  vim.fn.setloclist(0, {}, " ", { title = title, items = entries, quickfixtextfunc = rows })
  vim.cmd(("lopen %d"):format(math.min(#entries, MOST_ROWS)))
  vim.wo[0][0].wrap = false
end

function M.open()
  local window = vim.api.nvim_get_current_win()
  local function ask(method, use)
    requests.about_document(method, function(answer, client, buffer)
      if vim.api.nvim_get_current_win() == window and vim.api.nvim_get_current_buf() == buffer then
        use(answer, client, buffer)
      end
    end)
  end
  ask("argls/analysis", function(analysis, client, buffer)
    local parse = analysis.parse
    if type(parse) == "table" and #parse.spans > 0 then
      return show(("Argument (%s)"):format(parse.scheme), symbols_of(parse), client, buffer)
    end
    ask("textDocument/documentSymbol", function(symbols)
      show("Argument", symbols, client, buffer)
    end)
  end)
end

return M
