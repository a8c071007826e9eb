local expect = require("expect")
local texts = require("texts")

local VENV = texts.CLONE .. "/.venv"
local BUFFER_TEXT = "return vim.api.nvim_buf_get_lines(0, 0, -1, false)"

--- What a user has after `git clone`: the sources, and no .venv.
local function fresh_clone(editor)
  local clone = vim.fs.dirname(editor:write("clone/editor-clients/.keep", {}))
  expect.equal(vim.system({ "cp", "-R", ".", clone .. "/neovim" }):wait().code, 0)
  clone = vim.fs.dirname(clone)
  for _, name in ipairs({ "argls", "models", "pyproject.toml", "README.md", "LICENSE" }) do
    expect.equal(vim.system({ "cp", "-R", texts.CLONE .. "/" .. name, clone }):wait().code, 0)
  end
  return clone
end

local NO_BUILD = "ERROR: No matching distribution found for onnxruntime>=1.23"

--- It makes an environment, in which everything ends with this complaint.
local function failing_python(editor, name, version, complaint)
  local lines = {
    ('[ "$1" = -c ] && echo %s && exit'):format(version),
    '[ "$2" = venv ] && /bin/mkdir -p "$4/bin" && /bin/cp "$0" "$4/bin/python" && exit',
    ("echo '%s' >&2"):format(complaint),
    "exit 1",
  }
  editor:script("bin/" .. name, table.concat(lines, "; "))
end

local function ask_python(code)
  return vim.trim(vim.system({ VENV .. "/bin/python", "-c", code }):wait().stdout)
end

return {
  {
    name = "the help has current tags, and one for each subcommand",
    check = function(editor)
      local copy = vim.fs.dirname(editor:write("doc/argls.txt", vim.fn.readfile("doc/argls.txt")))
      editor:lua("vim.cmd.helptags(vim.fn.fnameescape(...))", copy)
      expect.equal(vim.fn.readfile("doc/tags"), vim.fn.readfile(copy .. "/tags"))
      local names = editor:lua("return vim.fn.getcompletion('Argls ', 'cmdline')")
      expect.contains(names, "outline")
      for _, name in ipairs(names) do
        editor:command("help :Argls-" .. name)
        expect.contains(editor:text_from_cursor()(), "*:Argls-" .. name .. "*")
      end
    end,
  },
  {
    name = "the server on PATH gets the documented settings, and is started again after a crash",
    alone = true,
    check = function(editor)
      editor:script("bin/argls", ('echo $$ > "$HOME/pid"; exec "%s/bin/argls" "$@"'):format(VENV))
      editor:start({ init = texts.documented("Settings") })
      editor:open()
      expect.contains(editor:screen(), "evidence")
      editor:command("Argls elements counter_claim")
      expect.equal(editor:highlights(texts.COUNTER_CLAIM), {})

      vim.uv.kill(tonumber(vim.fn.readfile(editor.home .. "/pid")[1]), "sigkill")
      expect.equal(editor:watch("return require('argls').statusline()"), "argls: stopped")
      expect.lacks(editor:screen(), "supports the thesis")
      expect.equal(editor:lua("return vim.v.errmsg"), "")
      -- Reloading Markdown leaves a silenced error of Neovim's own there.
      editor:lua("vim.cmd.edit() vim.v.errmsg = ''")
      expect.contains(editor:highlights(texts.THESIS), "> ArglsThesis;")
      expect.contains(editor:screen(), "supports the thesis")
      expect.equal(editor:highlights(texts.COUNTER_CLAIM)(), {})
    end,
  },
  {
    name = "with no server and no Python it says what to get, and runs nothing beside the essay",
    alone = true,
    check = function(editor)
      for _, name in ipairs({ "argls", "python3", "bin/argls", ".venv/bin/argls" }) do
        editor:script("essays/" .. name, ': > "$HOME/ran"')
      end
      editor:script("bin/python3", "exit 1")
      editor:start({
        clone = fresh_clone(editor),
        env = { PATH = ".::bin:" .. editor.home .. "/bin" },
      })
      editor:edit("essay.md", texts.ESSAY)
      expect.contains(editor:told(), "Run :Argls install")
      expect.equal(editor:lua("return require('argls').statusline()"), "argls: not installed")
      editor:command("Argls install")
      expect.contains(editor:told(), "Python 3.11 or newer is needed")
      editor:command("checkhealth argls")
      expect.contains(editor:watch(BUFFER_TEXT), "ERROR The server is not installed")
      expect.equal(vim.uv.fs_stat(editor.home .. "/ran"), nil)
    end,
  },
  {
    name = "a failed install names its cause with each Python, and keeps the earlier server",
    alone = true,
    check = function(editor)
      failing_python(editor, "python3", "3.15", NO_BUILD)
      failing_python(editor, "python", "3.15", "the same Python under another name")
      failing_python(editor, "python3.13", "3.13", "FAILED  model      a wrong answer")
      failing_python(editor, "python3.12", "3.12", "Retrying (Retry(total=0)) " .. NO_BUILD)
      failing_python(editor, "python3.11", "3.11", "tried although there is no network")
      local earlier = editor:write(".local/share/nvim/argls/venv/earlier", {})
      editor:start({ env = { PATH = editor.home .. "/bin" } })
      editor:command("Argls install")
      expect.contains(
        editor:told(),
        "With Python 3.15: pip finds no build of onnxruntime for it on this system. "
          .. "With Python 3.13: argls fails its check: a wrong answer "
          .. "pip cannot reach the package index. It needs the internet for the libraries. See "
      )
      expect.equal(vim.fn.readdir(vim.fs.dirname(earlier)), { "earlier" })
    end,
  },
  {
    name = "install builds the server from the clone, and the open essay is tagged",
    alone = true,
    once = true,
    check = function(editor)
      failing_python(editor, "python3", "3.15", NO_BUILD)
      editor:script("bin/python", ('exec "%s/bin/python" "$@"'):format(VENV))
      editor:write("essays/venv.py", { "raise SystemExit(1)" })
      -- The libraries and the build backend come from .venv, so that this needs no network.
      local offline = {
        PYTHONPATH = ask_python(
          "import hatchling, os; print(os.path.dirname(*hatchling.__path__))"
        ),
        PIP_NO_INDEX = "1",
        PIP_NO_BUILD_ISOLATION = "0",
      }
      editor:start({ clone = fresh_clone(editor), env = offline })
      editor:edit("essay.md", texts.ESSAY)
      expect.equal(editor:state(), "failed")
      editor:command("Argls install")
      expect.contains(editor:told(), "3 of 3")
      expect.contains(editor:told(), "The server is installed.")
      expect.contains(editor:highlights(texts.THESIS), "> ArglsThesis;")
      local log = vim.fn.readfile(editor.home .. "/.local/share/nvim/argls/install.log")
      expect.contains(log, "site-packages/argls/models/tagger gives the known answer")
    end,
  },
}
