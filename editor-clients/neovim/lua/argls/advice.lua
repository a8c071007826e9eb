-- The checklist and the outline by paragraph, in a window that follows the essay.
local corrections = require("argls.corrections")
local requests = require("argls.requests")

local M = {}

local WIDTH, NARROWEST_ESSAY, HEIGHT = 46, 64, 14
local marks = vim.api.nvim_create_namespace("argls.advice")
local SIGNS = {
  found = { "✓", "DiagnosticOk" },
  missing = { "✗", "DiagnosticError" },
  unsure = { "?", "DiagnosticWarn" },
  later = { "…", "ArglsLens" },
  ["not-needed"] = { "–", "ArglsLens" },
}

---@class argls.Line
---@field text string
---@field lead? [string, string] Words that stand before the text, and their highlight.
---@field range? lsp.Range Where <CR> goes.
---@field action? lsp.Command What <CR> runs instead.

---@type { buffer: integer, essay: integer, client: vim.lsp.Client, view: string, lines: argls.Line[], asking: boolean?, again: boolean? }?
local shown

local VIEWS = {}

function VIEWS.checklist(analysis)
  local lines = {}
  for _, check in ipairs(analysis.checks) do
    local sign, colour = unpack(SIGNS[check.state])
    local range = type(check.range) == "table" and check.range or nil
    local lead = { ("%s %s"):format(sign, check.label), colour }
    table.insert(lines, { lead = lead, text = ": " .. check.stateLabel, range = range })
    if check.excerpt ~= "" then
      table.insert(lines, { text = ("  “%s”"):format(check.excerpt), range = range })
    end
    -- The quoted words say all that the statement would.
    local is_plain = check.state == "found" and check.excerpt ~= "" and #check.actions == 0
    local message = is_plain and check.question or check.message
    table.insert(lines, { lead = { "  " .. message, "ArglsLens" }, text = "", range = range })
    for _, action in ipairs(check.actions) do
      local arrow = { "  → ", "ArglsLabel" }
      table.insert(lines, { lead = arrow, text = action.title, action = action })
    end
  end
  return lines
end

function VIEWS.paragraphs(analysis)
  local lines = {}
  for _, paragraph in ipairs(analysis.paragraphs) do
    local lead = { ("%d %s"):format(paragraph.number, paragraph.label), "ArglsLabel" }
    local note = paragraph.note ~= "" and " · " .. paragraph.note or ""
    local about = " · " .. paragraph.sideLabel .. note
    table.insert(lines, { lead = lead, text = about, range = paragraph.range })
    table.insert(lines, { text = "  " .. paragraph.excerpt, range = paragraph.range })
  end
  return lines
end

local function draw(analysis)
  local buffer, lines = shown.buffer, VIEWS[shown.view](analysis)
  shown.lines = #lines > 0 and lines or { { text = analysis.status.detail } }
  local texts = vim.tbl_map(function(line)
    return (line.lead and line.lead[1] or "") .. line.text
  end, shown.lines)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, texts)
  vim.bo[buffer].modifiable = false
  vim.api.nvim_buf_clear_namespace(buffer, marks, 0, -1)
  for index, line in ipairs(lines) do
    if line.lead then
      local mark = { end_col = #line.lead[1], hl_group = line.lead[2] }
      vim.api.nvim_buf_set_extmark(buffer, marks, index - 1, 0, mark)
    end
  end
end

local function is_open()
  return shown ~= nil and vim.api.nvim_buf_is_valid(shown.buffer)
end

--- One request at a time, since each key brings news and the answer waits for a pause.
function M.refresh(essay)
  if not (is_open() and shown.essay == essay) then
    return
  end
  local asked = shown
  asked.again = asked.asking
  if asked.asking then
    return
  end
  asked.asking = true
  local params = { textDocument = { uri = vim.uri_from_bufnr(essay) } }
  asked.client:request("argls/analysis", params, function(_, analysis)
    asked.asking = false
    if analysis and shown == asked and is_open() then
      draw(analysis)
    end
    if asked.again then
      M.refresh(essay)
    end
  end, essay)
end

--- The window stays with the essay that the writer is in.
function M.follow(client, essay)
  if is_open() and (shown.essay ~= essay or shown.client ~= client) then
    shown = { buffer = shown.buffer, view = shown.view, essay = essay, client = client, lines = {} }
    M.refresh(essay)
  end
end

local function take()
  local line, client = shown.lines[vim.fn.line(".")] or {}, shown.client
  if not (line.action or line.range) or not vim.api.nvim_buf_is_valid(shown.essay) then
    return
  end
  if vim.fn.win_gotoid(vim.fn.bufwinid(shown.essay)) == 0 then
    vim.cmd("aboveleft sbuffer " .. shown.essay)
  end
  if line.action then
    corrections.apply(line.action, { client_id = client.id, bufnr = shown.essay })
  else
    local location = { uri = vim.uri_from_bufnr(shown.essay), range = line.range }
    vim.lsp.util.show_document(location, client.offset_encoding)
  end
end

local function new_window()
  local buffer = vim.api.nvim_create_buf(false, true)
  local beside = vim.o.columns >= WIDTH + NARROWEST_ESSAY
  local place = beside and { split = "right", width = WIDTH }
    or { split = "below", height = HEIGHT }
  vim.api.nvim_open_win(buffer, true, vim.tbl_extend("error", place, { win = -1 }))
  vim.cmd("setlocal wrap linebreak breakindent breakindentopt=min:10 cursorline winfixbuf")
  vim.cmd("setlocal nonumber norelativenumber nospell signcolumn=no winfixwidth bufhidden=wipe")
  vim.bo.filetype = "argls"
  vim.keymap.set("n", "<CR>", take, { buffer = buffer, desc = "Go there, or take this action" })
  vim.keymap.set("n", "q", "<Cmd>quit<CR>", { buffer = buffer, desc = "Close this window" })
  return buffer
end

---@param view "checklist"|"paragraphs"
local function open(view)
  local inside = is_open() and shown.buffer == vim.api.nvim_get_current_buf()
  local essay = inside and shown.essay or vim.api.nvim_get_current_buf()
  local client = inside and shown.client or requests.client()
  if not client then
    return
  end
  local here = is_open() and vim.fn.win_gotoid(vim.fn.bufwinid(shown.buffer)) == 1
  if is_open() and not here then
    vim.api.nvim_buf_delete(shown.buffer, {})
  end
  local buffer = here and shown.buffer or new_window()
  shown = { buffer = buffer, essay = essay, client = client, view = view, lines = {} }
  vim.wo[0][0].statusline = (" %s %%= Enter: go or do · q: close "):format(view)
  M.refresh(essay)
end

function M.checklist()
  open("checklist")
end

function M.paragraphs()
  open("paragraphs")
end

return M
