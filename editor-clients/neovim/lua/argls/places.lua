-- The words that a command is about.
local M = {}

---@alias argls.Place { start: integer[], stop: integer[] } Each is a line and a byte, from 0.

---@return argls.Place
function M.cursor()
  local line, byte = unpack(vim.api.nvim_win_get_cursor(0))
  return { start = { line - 1, byte }, stop = { line - 1, byte } }
end

local function whole_lines(first, last)
  return { start = { first - 1, 0 }, stop = { last - 1, #vim.fn.getline(last) } }
end

local function last_selection()
  if vim.fn.visualmode() == "V" then
    return whole_lines(vim.fn.line("'<"), vim.fn.line("'>"))
  end
  local rows = vim.fn.getregionpos(vim.fn.getpos("'<"), vim.fn.getpos("'>"))
  local first, last = rows[1][1], rows[#rows][2]
  return { start = { first[2] - 1, math.max(first[3] - 1, 0) }, stop = { last[2] - 1, last[3] } }
end

---@param call { range: integer, line1: integer, line2: integer }
---@return argls.Place? selection Nil if there is neither a range nor a Visual selection.
function M.selected(call)
  if call.range == 0 then
    -- A <Cmd> mapping stays in Visual mode, and the marks are set on leaving it.
    if not vim.fn.mode():match("^[vV\22]") then
      return nil
    end
    vim.cmd("normal! \27")
    return last_selection()
  end
  -- A command is told only the lines of '<,'>, and a span seldom fills its line.
  if call.range == 2 and call.line1 == vim.fn.line("'<") and call.line2 == vim.fn.line("'>") then
    return last_selection()
  end
  return whole_lines(call.line1, call.line2)
end

---@param place argls.Place In the current buffer.
---@return lsp.Range
function M.range(place, client)
  local function position(line, byte)
    local text = vim.fn.getline(line + 1)
    return { line = line, character = vim.str_utfindex(text, client.offset_encoding, byte, false) }
  end
  return { start = position(unpack(place.start)), ["end"] = position(unpack(place.stop)) }
end

---@param position lsp.Position
---@return string line
---@return integer byte From 0.
function M.line_and_byte(position, client, buffer)
  local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, false)[1] or ""
  return line, vim.str_byteindex(line, client.offset_encoding, position.character, false)
end

return M
