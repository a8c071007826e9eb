-- Code lenses, each on a row of its own above its line.
--
-- Neovim's own drawing loses them in prose, where a line is a paragraph: 0.11 puts them after the
-- line's end and wipes them at each key, and 0.12 indents them by their column, off the screen.
local messages = require("argls.messages")
local requests = require("argls.requests")

local M = {}

local METHOD = "textDocument/codeLens"
local BEFORE_0_12 = vim.fn.has("nvim-0.12") == 0
local namespace = vim.api.nvim_create_namespace("argls.lenses")

--- Keeps Neovim from drawing the same lenses a second time.
function M.take_over(client)
  if BEFORE_0_12 then
    client.server_capabilities.codeLensProvider = nil
  else
    vim.lsp.codelens.enable(false, { client_id = client.id })
  end
end

function M.clear(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
end

-- Rows above the first line are out of view until the window is scrolled to them.
local function reveal_top(buffer, rows)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.api.nvim_win_call(window, function()
      local view = vim.fn.winsaveview()
      if view.topline == 1 and view.skipcol == 0 then
        vim.fn.winrestview({ topfill = rows })
      end
    end)
  end
end

local function draw(buffer, lenses)
  local rows_above = {}
  for _, lens in ipairs(lenses) do
    local line = lens.range.start.line
    rows_above[line] = rows_above[line] or {}
    table.insert(rows_above[line], { { "› " .. lens.command.title, "ArglsLens" } })
  end
  M.clear(buffer)
  for line, rows in pairs(rows_above) do
    local mark = { virt_lines = rows, virt_lines_above = true, strict = false }
    vim.api.nvim_buf_set_extmark(buffer, namespace, line, 0, mark)
  end
  if rows_above[0] then
    reveal_top(buffer, #rows_above[0])
  end
end

--- The old lenses stay until the new ones are here, so nothing blinks.
function M.refresh(client, buffer)
  local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) } }
  client:request(METHOD, params, function(_, lenses, context)
    if not (lenses and client.attached_buffers[buffer]) then
      return
    end
    if context.version == vim.lsp.util.buf_versions[buffer] then
      draw(buffer, lenses)
      if BEFORE_0_12 then
        -- There, vim.lsp.codelens.run() knows only the lenses that were saved.
        vim.lsp.codelens.save(lenses, buffer, client.id)
      end
    end
  end, buffer)
end

--- Runs the last lens of this line that starts at or before the cursor, or else the first.
function M.jump()
  local window = vim.api.nvim_get_current_win()
  requests.about_document(METHOD, function(lenses, client, buffer)
    if vim.api.nvim_get_current_win() ~= window or vim.api.nvim_get_current_buf() ~= buffer then
      return
    end
    local cursor = vim.lsp.util.make_position_params(window, client.offset_encoding).position
    local chosen
    for _, lens in ipairs(lenses) do
      local start = lens.range.start
      if start.line == cursor.line and (not chosen or start.character <= cursor.character) then
        chosen = lens
      end
    end
    if chosen then
      client:exec_cmd(chosen.command, { bufnr = buffer })
    else
      messages.tell("This line has no lens.")
    end
  end)
end

return M
