-- Why an install failed, from what venv, pip or `argls doctor` printed.
local M = {}

---@class argls.Cause
---@field text string
---@field final boolean? No other Python would fare better.

local NO_NETWORK = "pip cannot reach the package index. It needs the internet for the libraries."
local NO_RUNTIME = " Windows may lack Microsoft's Visual C++ Redistributable."

---@return argls.Cause
function M.of(output)
  local failed_check = output:match("FAILED +%S+ +([^\n]+)")
  -- pip reports a library as missing whenever it could not ask for it, so its last try comes first.
  local last_try = output:match("Retry%(total=0[^\n]*")
    or output:match("Max retries exceeded[^\n]*")
  local unbuilt = output:match("No matching distribution found for ([%w._-]+)")
  if output:find("No space left") or output:find("not enough space") then
    return { text = "No space left on the disk.", final = true }
  elseif output:find("ensurepip is not") then
    return { text = "It cannot make an environment. On Debian and Ubuntu, install python3-venv." }
  elseif failed_check then
    local hint = failed_check:find("DLL load failed") and NO_RUNTIME or ""
    return { text = "argls fails its check: " .. failed_check .. hint }
  elseif last_try and last_try:find("SSL") then
    return { text = "pip does not trust the package index, perhaps because of a web filter." }
  elseif last_try then
    return { text = NO_NETWORK, final = true }
  elseif unbuilt then
    return { text = ("pip finds no build of %s for it on this system."):format(unbuilt) }
  end
  local last_line = vim.iter(vim.split(vim.trim(output), "\n")):last()
  return { text = not output:find("Traceback") and output:match("ERROR: ([^\n]+)") or last_line }
end

return M
