if vim.g.loaded_argls then
  return
end
vim.g.loaded_argls = true

if vim.fn.has("nvim-0.11.3") == 0 then
  vim.notify("argls needs Neovim 0.11.3 or newer.", vim.log.levels.WARN)
  return
end

vim.api.nvim_create_user_command("Argls", function(call)
  require("argls.command").run(call)
end, {
  nargs = "*",
  bar = true,
  range = true,
  desc = "Show and correct the structure of an argument",
  complete = function(lead, line, cursor)
    return require("argls.command").complete(lead, line:sub(1, cursor))
  end,
})

for name, modes in pairs({
  checklist = "n",
  comment = { "n", "x" },
  confirm = "n",
  dismiss = { "n", "x" },
  elements = "n",
  fix = { "n", "x" },
  jump = "n",
  link = "n",
  merge = { "n", "x" },
  next = "n",
  outline = "n",
  paragraphs = "n",
  parse = { "n", "x" },
  review = "n",
  split = "n",
  tag = { "n", "x" },
  toggle = "n",
  undo = "n",
}) do
  vim.keymap.set(modes, ("<Plug>(argls-%s)"):format(name), ("<Cmd>Argls %s<CR>"):format(name))
end
vim.keymap.set("x", "<Plug>(argls-marker)", "<Cmd>Argls markers add<CR>")

local group = vim.api.nvim_create_augroup("argls", {})

-- Events and not `on_attach`, which a user's own would replace.
for event, step in pairs({ LspAttach = "attached", LspDetach = "detached" }) do
  vim.api.nvim_create_autocmd(event, {
    group = group,
    callback = function(args)
      local client = vim.lsp.get_client_by_id(args.data.client_id)
      if client and client.name == "argls" then
        require("argls.buffers")[step](client, args.buf)
      end
    end,
  })
end

vim.api.nvim_create_autocmd("LspProgress", {
  group = group,
  callback = function(args)
    local client = vim.lsp.get_client_by_id(args.data.client_id)
    if client and client.name == "argls" then
      require("argls.jobs").progressed(client, args.data.params)
    end
  end,
})

-- What a class imports is its students' text, which must set no option.
vim.api.nvim_create_autocmd("BufReadPre", {
  group = group,
  pattern = "*/argls-class/*",
  command = "setlocal nomodeline",
})

-- Neovim watches no files for a server on Linux.
vim.api.nvim_create_autocmd("BufWritePost", {
  group = group,
  pattern = "argls.toml",
  callback = function(args)
    require("argls.settings").file_written(args.buf)
  end,
})
