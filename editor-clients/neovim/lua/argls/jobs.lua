-- The long work that the server reports progress for.
local messages = require("argls.messages")

local M = {}

---@alias argls.JobKind "adapt"|"class"|"parse" The subcommand that cancels it.

---@class argls.Job
---@field client vim.lsp.Client
---@field token lsp.ProgressToken
---@field kind argls.JobKind
---@field title string
---@field percentage integer

---@type argls.Job[]
local jobs = {}

---@return argls.Job[] jobs Oldest first.
function M.running()
  -- A server that dies sends no end to its progress.
  jobs = vim.tbl_filter(function(job)
    return not job.client:is_stopped()
  end, jobs)
  return jobs
end

---@param progress lsp.ProgressParams
function M.progressed(client, progress)
  local news = progress.value
  if news.kind == "begin" then
    local kind = progress.token:match("^%a*")
    table.insert(jobs, { client = client, token = progress.token, kind = kind, title = news.title })
    if kind == "adapt" then
      messages.tell("Adapting, which takes some minutes. :Argls adapt cancel stops it.")
    end
  end
  for index, job in ipairs(jobs) do
    if job.token == progress.token and news.kind == "end" then
      table.remove(jobs, index)
    elseif job.token == progress.token then
      job.percentage = news.percentage or job.percentage or 0
    end
  end
  vim.cmd.redrawstatus({ bang = true })
end

---@param kind argls.JobKind
---@param idle string What to say if no such job runs.
function M.cancel(kind, idle)
  local job = vim.iter(M.running()):find(function(each)
    return each.kind == kind
  end)
  if not job then
    return messages.tell(idle)
  end
  job.client:notify("window/workDoneProgress/cancel", { token = job.token })
  messages.tell(job.title .. " is cancelled.")
end

return M
