-- The argument as a tree, in the window's location list.
local messages = require("argls.messages")
local places = require("argls.places")
local requests = require("argls.requests")

local M = {}

local MOST_ROWS = 15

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

function M.open()
  local window = vim.api.nvim_get_current_win()
  requests.about_document("textDocument/documentSymbol", function(symbols, client, buffer)
    if vim.api.nvim_get_current_win() ~= window or vim.api.nvim_get_current_buf() ~= buffer then
      return
    end
    local entries = entries_of(symbols, client, buffer)
    if #entries == 0 then
      return messages.tell("Nothing to outline. " .. require("argls").status(buffer).detail)
    end
    vim.fn.setloclist(0, {}, " ", { title = "Argument", items = entries, quickfixtextfunc = rows })
    vim.cmd(("lopen %d"):format(math.min(#entries, MOST_ROWS)))
    vim.wo[0][0].wrap = false
  end)
end

return M
