local expect = require("expect")
local texts = require("texts")

local ARGUMENT = "Schools should start later. Teenagers need sleep, and tired pupils learn less."
local FETCHING_MILLISECONDS = 600000

--- The base model is taken from the user's own cache, or fetched into it.
local function hub_environment()
  local cache = vim.env.XDG_CACHE_HOME or vim.env.HOME .. "/.cache"
  local environment = { HF_HOME = cache .. "/huggingface" }
  for name, value in pairs(vim.fn.environ()) do
    local network = name:find("^SSL_CERT_") or name:lower():find("_proxy$")
    if network or name:find("^HF_") or name == "ARGLS_BASE_MODEL" then
      environment[name] = value
    end
  end
  return environment
end

return {
  {
    name = "a parse is cancelled, then shows as lenses, hints and the outline until it is cleared",
    alone = true,
    once = true,
    check = function(editor)
      editor:start({ env = hub_environment() })
      editor:open(vim.list_extend({ ARGUMENT, "" }, texts.ESSAY, 3))
      local statusline = editor:watch("return require('argls').statusline()")
      editor:lua("vim.ui.select = function(items, _, choose) choose(items[1]) end")
      editor:command("Argls parse")
      expect.contains(statusline, "parsing in depth 0%% · ")
      editor:command("Argls parse cancel")
      expect.lacks(statusline, "parsing")
      expect.lacks(editor:told()(), "The parse has")

      editor:lua("vim.ui.select = error")
      editor:lua("vim.lsp.config('argls', { settings = { argls = { scheme = 'cdcp' } } })")
      editor:keys("ggV:Argls parse<CR>")
      expect.contains(statusline, "parsing in depth")
      expect.lacks(statusline, "parsing", FETCHING_MILLISECONDS)
      expect.contains(editor:told(), "The parse has")
      expect.contains(editor:screen(), "› 1 ")
      expect.contains(editor:hints(), "1 ")

      editor:command("Argls outline")
      local rows = expect.contains(editor:screen(), "Argument (cdcp)")
      expect.contains(rows, "|  1| ")
      expect.lacks(rows, "|  3| ")
      editor:command("lclose | Argls parse clear")
      expect.contains(editor:screen(), "supports the thesis")
      expect.contains(editor:hints(), "thesis")
    end,
  },
  {
    name = "the outline of a graph has each link, though spans have two targets or form a ring",
    check = function(editor)
      editor:open()
      local rows = editor:lua([[
        local client, spans, relations = vim.lsp.get_clients()[1], {}, {}
        for id = 0, 4 do
          local range = { start = { line = id, character = 0 } }
          spans[id + 1] = { id = id, range = range, label = id + 1 .. " fact", excerpt = "x" }
        end
        for index, link in ipairs({ { 1, 0 }, { 2, 0 }, { 2, 1 }, { 3, 4 }, { 4, 3 } }) do
          relations[index] = { source = link[1], target = link[2], verb = "backs" }
        end
        client.request = function(_, _, _, answer)
          client.request = nil
          answer(nil, { parse = { scheme = "cdcp", spans = spans, relations = relations } })
        end
        vim.cmd("Argls outline")
        return vim.fn.getline(1, "$")
      ]])
      expect.equal(rows, {
        "|  1| 1 fact: x",
        "|  2| ├ 2 fact backs 1: x",
        "|  3| │ └ 3 fact backs 2: x",
        "|  3| └ 3 fact backs 1: x",
        "|  4| 4 fact: x",
        "|  5| └ 5 fact backs 4: x",
        "|  4|   └ 4 fact backs 5: x",
      })
    end,
  },
}
