---@type vim.lsp.Config
return {
  cmd = function(dispatchers)
    return require("argls.server").start(dispatchers)
  end,
  filetypes = { "markdown", "text", "tex", "plaintex" },
  -- The server needs no root. This is the hook that can turn a buffer down.
  root_dir = function(buffer, accept)
    if require("argls.buffers").admit(buffer) then
      accept(nil)
    end
  end,
  -- One server takes every folder, so the model is loaded once.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  handlers = {
    ["window/showMessage"] = function(_, message)
      require("argls.messages").relay(message)
    end,
    ["argls/didAnalyze"] = function(_, news, context)
      require("argls.buffers").analysed(context.client_id, news)
    end,
    ["argls/didChangeClass"] = function(_, essay, context)
      require("argls.doubts").changed(context.client_id, essay)
    end,
  },
  on_exit = function(code, signal)
    if code ~= 0 or (signal ~= 0 and signal ~= vim.uv.constants.SIGTERM) then
      require("argls.status").crashed()
    end
  end,
}
