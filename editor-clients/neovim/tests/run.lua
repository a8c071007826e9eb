-- nvim -l tests/run.lua SCRATCH NVIM... runs every case in each of these editors.
-- With ONLY=pattern, it runs the cases whose names match that Vim pattern, as in ONLY='lens|hover'.
package.path = "tests/?.lua;" .. package.path
local Editor = require("editor")

local scratch, programs = vim.uv.fs_realpath(arg[1]), vim.list_slice(arg, 2)
local passed, failed = 0, 0
local only = vim.regex("\\v" .. (vim.env.ONLY or ""))

local function say(line)
  io.write(line, "\n")
  io.flush()
end

---@class Case
---@field name string
---@field check fun(editor: table)
---@field alone? boolean It starts an editor of its own.
---@field once? boolean It is slow, and runs in the first editor only.

---@param case Case
local function run_case(case, program, shared)
  local name, check = case.name, case.check
  local editor = case.alone and Editor.new(program, scratch) or shared
  local begun = vim.uv.hrtime()
  local ok, fault = pcall(function()
    if not (case.alone or editor.job) then
      editor:start()
    end
    check(editor)
    editor:reset()
  end)
  if case.alone or not ok then
    editor:stop()
  end
  if ok then
    passed = passed + 1
    say(("  ok      %s (%.1f s)"):format(name, (vim.uv.hrtime() - begun) / 1e9))
  else
    failed = failed + 1
    say(("  FAILED  %s\n%s"):format(name, fault))
  end
end

for index, program in ipairs(programs) do
  say(vim.fn.systemlist({ program, "--version" })[1])
  -- Most cases share an editor, and so start the server once.
  local shared = Editor.new(program, scratch)
  for _, file in ipairs(vim.fn.glob("tests/*_test.lua", true, true)) do
    for _, case in ipairs(dofile(file)) do
      if only:match_str(case.name) and (index == 1 or not case.once) then
        run_case(case, program, shared)
      end
    end
  end
  shared:stop()
end

say(("%d passed, %d failed"):format(passed, failed))
os.exit(failed == 0 and passed > 0 and 0 or 1)
