-- The fine-tuning that the server runs. It shows the outcome itself.
local jobs = require("argls.jobs")
local requests = require("argls.requests")

local M = {}

function M.start()
  requests.for_profile("argls.adapt")
end

function M.cancel()
  jobs.cancel("adapt", "The model is not being adapted.")
end

function M.roll_back()
  requests.for_profile("argls.rollBack")
end

return M
