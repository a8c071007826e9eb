-- A real Neovim in a child process, with a home folder of its own.
local expect = require("expect")
local texts = require("texts")

local Editor = {}
Editor.__index = Editor

local LONGEST_CALL = 120000
local PRELUDE = [[
  vim.o.swapfile, vim.o.more, vim.o.lines, vim.o.columns, vim.o.cmdheight = false, false, 70, 100, 5
  told = {}
  vim.notify = function(message) table.insert(told, message) end
]]

local homes = 0

function Editor.new(program, scratch)
  homes = homes + 1
  local home = ("%s/home %d"):format(scratch, homes)
  return setmetatable({ program = program, home = home, essays = 0 }, Editor)
end

---@return string path
function Editor:write(name, lines)
  local path = vim.fs.joinpath(self.home, name)
  vim.fn.mkdir(vim.fs.dirname(path), "p")
  vim.fn.writefile(lines, path)
  return path
end

---@return string path
function Editor:script(name, line)
  local path = self:write(name, { "#!/bin/sh", line })
  vim.fn.setfperm(path, "rwx------")
  return path
end

--- Teaches the scripted tagger a text with marks such as `[claim: ...]`.
---@return string[] lines Without the marks.
function Editor:scripted(text)
  self:write(("scripts/%s.txt"):format(vim.fn.sha256(text)), vim.split(text, "\n"))
  return vim.split(text:gsub("%[[%w_]+%??: (.-)%]", "%1"), "\n")
end

--- Starts with the install lines of the docs as its init.lua, and the clone where they say it is.
--- Its server has the scripted tagger, unless `env` names another PYTHONPATH.
---@param options? { clone: string?, env: table?, init: string? }
function Editor:start(options)
  options = options or {}
  local init = PRELUDE .. texts.documented("Install") .. (options.init or "")
  self:write(".config/nvim/init.lua", vim.split(init, "\n"))
  self:write("essays/.keep", {})
  vim.uv.fs_symlink(options.clone or texts.CLONE, self.home .. "/argls")
  self.job = vim.fn.jobstart({ self.program, "--embed", "--headless", "-i", "NONE" }, {
    rpc = true,
    cwd = self.home .. "/essays",
    clear_env = true,
    env = vim.tbl_extend("force", {
      HOME = self.home,
      ARGLS_HOME = self.home .. "/argls home",
      XDG_CONFIG_DIRS = self.home,
      XDG_DATA_DIRS = self.home,
      LANG = "C.UTF-8",
      PATH = self.home .. "/bin",
      PYTHONPATH = texts.CLONE .. "/tests/site",
      ARGLS_TEST_PARSER = "1",
      ARGLS_TEST_SCRIPTS = self.home .. "/scripts",
    }, options.env or {}),
  })
  self.pid = vim.fn.jobpid(self.job)
end

function Editor:stop()
  if self.job then
    pcall(vim.rpcnotify, self.job, "nvim_input", "<C-\\><C-n>:qall!<CR>")
    if vim.fn.jobwait({ self.job }, 5000)[1] == -1 then
      vim.fn.jobstop(self.job)
    end
    self.job = nil
  end
end

--- Fails if Neovim has shown an error, and leaves it as the next case expects it.
function Editor:reset()
  expect.equal(self:lua("return vim.v.errmsg"), "")
  self:keys("<C-\\><C-n>")
  expect.equal(self:watch("return vim.fn.mode()"), "n")
  self:lua([[
    vim.cmd("silent! only! | silent! %bwipeout!")
    vim.lsp.config.argls = {}
    for _, client in ipairs(vim.lsp.get_clients()) do
      client.settings = {}
      client:notify("workspace/didChangeConfiguration", { settings = { argls = {} } })
    end
    told = {}
  ]])
end

function Editor:lua(code, ...)
  -- An editor that waits at a prompt would never answer.
  local watchdog = vim.uv.new_timer()
  watchdog:start(LONGEST_CALL, 0, function()
    vim.uv.kill(self.pid, "sigkill")
  end)
  local ok, result = pcall(vim.rpcrequest, self.job, "nvim_exec_lua", code, { ... })
  watchdog:close()
  assert(ok, result)
  if result ~= vim.NIL then
    return result
  end
end

--- A function for `expect`, which redraws and then runs the code.
function Editor:watch(code, ...)
  local arguments = { ... }
  return function()
    return self:lua("vim.cmd.redraw() " .. code, unpack(arguments))
  end
end

function Editor:command(line)
  self:lua("vim.cmd(...)", line)
end

function Editor:keys(keys)
  vim.rpcrequest(self.job, "nvim_input", keys)
end

function Editor:edit(name, lines)
  self:lua("vim.cmd.edit(vim.fn.fnameescape(...))", self:write("essays/" .. name, lines))
end

--- Opens an essay, and waits until it is tagged.
function Editor:open(lines, name)
  self.essays = self.essays + 1
  self:edit(name or ("essay %d é.md"):format(self.essays), lines or texts.ESSAY)
  expect.equal(self:state(), "ready")
end

function Editor:go_to(words)
  self:lua([[assert(vim.fn.search("\\V" .. ..., "cw") > 0)]], words)
end

function Editor:state()
  return self:watch("return (require('argls').status() or {}).state")
end

function Editor:findings()
  return self:watch("return vim.tbl_map(function(d) return d.code end, vim.diagnostic.get(0))")
end

function Editor:told()
  return self:watch("return told")
end

function Editor:text_from_cursor()
  return self:watch("return vim.fn.getline('.'):sub(vim.fn.col('.')):sub(1, 120)")
end

function Editor:screen()
  return self:watch([[
    local rows = {}
    for row = 1, vim.o.lines do
      local cells = {}
      for column = 1, vim.o.columns do
        cells[column] = vim.fn.screenstring(row, column)
      end
      rows[row] = vim.trim(table.concat(cells))
    end
    return rows
  ]])
end

--- The inlay hints that are drawn.
function Editor:hints()
  return self:watch([[
    local namespace = vim.api.nvim_create_namespace("nvim.lsp.inlayhint")
    return vim.tbl_map(function(mark)
      return mark[4].virt_text[1][1]
    end, vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true }))
  ]])
end

--- Each token group on these words, as "group > the group that gives it its look;".
function Editor:highlights(words)
  return self:watch(
    [[
      local line, column = unpack(vim.fn.searchpos("\\V" .. ..., "cnw"))
      return line == 0 and {} or vim.tbl_map(function(mark)
        return ("%s > %s;"):format(mark.opts.hl_group, mark.opts.hl_group_link)
      end, vim.inspect_pos(0, line - 1, column - 1).semantic_tokens)
    ]],
    words
  )
end

return Editor
