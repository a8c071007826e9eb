-- What the server last said of each buffer.
local M = {}

M.LOADING = { state = "loading", text = "loading", detail = "The server is starting." }
M.MISSING = {
  state = "failed",
  text = "not installed",
  detail = "The server is not installed. Run :Argls install",
}
local CRASHED = {
  state = "failed",
  text = "stopped",
  detail = "The server has stopped. :edit starts it again, and :checkhealth argls checks it.",
}

---@type table<integer, { status: argls.Status, client_id: integer? }>
local known = {}

local function redraw()
  vim.cmd.redrawstatus({ bang = true })
end

---@return argls.Status?
function M.of(buffer)
  return known[buffer] and known[buffer].status
end

function M.set(buffer, status, client_id)
  local changed = not vim.deep_equal(M.of(buffer), status)
  known[buffer] = status and { status = status, client_id = client_id }
  if changed then
    vim.schedule(redraw)
  end
end

-- These belong to no client, so they outlast the detaching that follows a crash.
function M.crashed()
  for buffer in pairs(known) do
    M.set(buffer, CRASHED)
  end
end

function M.forget(buffer, client_id)
  if known[buffer] and known[buffer].client_id == client_id then
    M.set(buffer, nil)
  end
end

return M
