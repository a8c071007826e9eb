-- The fine-tuning that the server runs. It shows the outcome itself.
local messages = require("argls.messages")
local requests = require("argls.requests")

local M = {}

---@type { client_id: integer, token: lsp.ProgressToken, percentage: integer }?
local run

-- A server that dies sends no end to its progress.
local function adapting_client()
  local client = run and vim.lsp.get_client_by_id(run.client_id)
  return client and not client:is_stopped() and client or nil
end

---@return integer? percentage Nil unless the model is being adapted.
function M.percentage()
  return adapting_client() and run.percentage
end

--- Adapting is the only work that the server reports progress for.
---@param progress lsp.ProgressParams
function M.progressed(client, progress)
  local news = progress.value
  if news.kind == "begin" then
    messages.tell("Adapting, which takes some minutes. :Argls adapt cancel stops it.")
  end
  run = nil
  if news.kind ~= "end" then
    run = { client_id = client.id, token = progress.token, percentage = news.percentage or 0 }
  end
  vim.cmd.redrawstatus({ bang = true })
end

function M.start()
  requests.for_profile("argls.adapt")
end

function M.cancel()
  local client = adapting_client()
  if not client then
    return messages.tell("The model is not being adapted.")
  end
  client:notify("window/workDoneProgress/cancel", { token = run.token })
  messages.tell("Adapting is cancelled.")
end

function M.roll_back()
  requests.for_profile("argls.rollBack")
end

return M
