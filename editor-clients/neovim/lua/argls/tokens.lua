-- Has the colours follow each key.
local M = {}

-- Neovim asks for the tokens of the whole buffer, so in a long one its own wait is better.
local LONG_BYTES = 20000
local QUICK_MILLISECONDS, USUAL_MILLISECONDS = 10, 200

local group = vim.api.nvim_create_augroup("argls.tokens", {})

--- Neovim waits for a gap in the typing, and has no public way to shorten that.
local function shorten_wait(args)
  local highlighter = vim.tbl_get(vim.lsp.semantic_tokens, "__STHighlighter", "active", args.buf)
  if highlighter then
    local size = vim.api.nvim_buf_get_offset(args.buf, vim.api.nvim_buf_line_count(args.buf))
    highlighter.debounce = size > LONG_BYTES and USUAL_MILLISECONDS or QUICK_MILLISECONDS
  end
end

function M.follow_keys(buffer)
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd("InsertEnter", {
    group = group,
    buffer = buffer,
    callback = shorten_wait,
  })
end

return M
