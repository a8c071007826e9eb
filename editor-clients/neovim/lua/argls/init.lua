local M = {}

---@class argls.Status
---@field state "loading"|"ready"|"quiet"|"off"|"failed"
---@field text string A few words.
---@field detail string A sentence.

---@param buffer? integer The current buffer by default.
---@return argls.Status? status Nil where argls has nothing to do with the buffer.
function M.status(buffer)
  local current = buffer == nil or buffer == 0
  return require("argls.status").of(current and vim.api.nvim_get_current_buf() or buffer)
end

---@param buffer? integer The current buffer by default.
---@return string item Safe to evaluate as a 'statusline' format.
function M.statusline(buffer)
  local parts = vim.tbl_map(function(job)
    return ("%s %d%%"):format(job.title:lower(), job.percentage)
  end, require("argls.jobs").running())
  parts[#parts + 1] = (M.status(buffer) or {}).text
  if #parts == 0 then
    return ""
  end
  -- The text holds names from an argls.toml, in which `%{...}` would be run as code.
  return "argls: " .. table.concat(parts, " · "):gsub("%%", "%%%%")
end

return M
