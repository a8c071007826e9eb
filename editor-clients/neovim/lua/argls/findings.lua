-- A finding's words, in rows under its paragraph.
--
-- Stock Neovim shows only a sign. Its own virtual text and lines do not wrap, and start at the
-- line's end or the finding's column, which in a paragraph is off the screen.
local M = {}

local HANDLER = "argls/rows"
local NARROWEST, WIDEST = 20, 100
local marks = vim.api.nvim_create_namespace("argls.findings")
local questions = vim.api.nvim_create_namespace("argls.questions")

local function wrapped(text, width)
  local rows = {}
  for word in text:gmatch("%S+") do
    local joined = #rows > 0 and rows[#rows] .. " " .. word
    if joined and vim.fn.strdisplaywidth(joined) <= width then
      rows[#rows] = joined
    else
      rows[#rows + 1] = word
    end
  end
  return rows
end

local function width_for(buffer)
  local width = WIDEST
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    local about = vim.fn.getwininfo(window)[1]
    -- The sign column may be about to open, and each row has a lead of two cells.
    width = math.min(width, about.width - about.textoff - 4)
  end
  return math.max(width, NARROWEST)
end

local function put_under(buffer, line, text, namespace)
  local rows = wrapped(text, width_for(buffer))
  for index, row in ipairs(rows) do
    rows[index] = { { (index == 1 and "└ " or "  ") .. row, "DiagnosticVirtualLinesInfo" } }
  end
  vim.api.nvim_buf_set_extmark(buffer, namespace, line, 0, { virt_lines = rows, strict = false })
end

local function hide(_, buffer)
  if vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_clear_namespace(buffer, marks, 0, -1)
  end
end

local function show(_, buffer, diagnostics, options)
  hide(nil, buffer)
  -- The user has chosen how diagnostics are to be shown.
  if options.virtual_text or options.virtual_lines or not vim.api.nvim_buf_is_loaded(buffer) then
    return
  end
  for _, diagnostic in ipairs(diagnostics) do
    put_under(buffer, diagnostic.lnum, diagnostic.message, marks)
  end
end

vim.diagnostic.handlers[HANDLER] = { show = show, hide = hide }

--- The question to start from, in place of the findings. As a message, "-- INSERT --" would wipe it.
function M.ask_while_writing(buffer, line, question)
  hide(nil, buffer)
  put_under(buffer, line, question, questions)
  vim.api.nvim_create_autocmd("InsertLeave", {
    buffer = buffer,
    once = true,
    callback = function()
      vim.api.nvim_buf_clear_namespace(buffer, questions, 0, -1)
      vim.diagnostic.show(nil, buffer)
    end,
  })
end

function M.show_for(client)
  local namespace = vim.lsp.diagnostic.get_namespace(client.id)
  if vim.diagnostic.config()[HANDLER] == false then
    return
  end
  vim.diagnostic.config({ [HANDLER] = true }, namespace)
  vim.api.nvim_create_autocmd("WinResized", {
    group = vim.api.nvim_create_augroup("argls.findings", {}),
    callback = function()
      vim.diagnostic.show(namespace)
    end,
  })
end

return M
