-- Has the colours follow each key.
local M = {}

-- Neovim asks for the tokens of the whole buffer, so in a long one its own wait is better.
local LONG_BYTES = 20000
local QUICK, USUAL = 10, 200

--- Neovim waits for a gap in the typing, and has no public way to shorten that.
function M.follow_keys(buffer)
  local highlighter = vim.tbl_get(vim.lsp.semantic_tokens, "__STHighlighter", "active", buffer)
  if highlighter then
    local size = vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer))
    highlighter.debounce = size > LONG_BYTES and USUAL or QUICK
  end
end

return M
