-- Joins Neovim 0.7 or later to Penumbra's language server. It needs no plug-in.
local M = {}

local inactive = vim.api.nvim_create_namespace('penumbra_inactive')

---@param params {textDocument: {uri: string}, regions: table[]}
local function fade_inactive(_, params)
    local buffer = vim.uri_to_bufnr(params.textDocument.uri)
    if not vim.api.nvim_buf_is_loaded(buffer) then return end
    vim.api.nvim_buf_clear_namespace(buffer, inactive, 0, -1)
    for _, region in ipairs(params.regions) do
        local mark = { end_row = region['end'].line + 1, hl_group = 'Comment', strict = false }
        vim.api.nvim_buf_set_extmark(buffer, inactive, region.start.line, 0, mark)
    end
end

---@param command string[]
---@return table
local function client_config(command)
    local capabilities = vim.lsp.protocol.make_client_capabilities()
    capabilities.textDocument.inactiveRegionsCapabilities = { inactiveRegions = true }
    return {
        name = 'penumbra',
        cmd = command,
        root_dir = vim.fn.getcwd(),
        capabilities = capabilities,
        handlers = { ['textDocument/inactiveRegions'] = fade_inactive },
        flags = { debounce_text_changes = 20 },
    }
end

---@param options? {command?: string[]}
function M.setup(options)
    local command = options and options.command or { 'penumbra', 'lsp' }
    local client ---@type integer?
    vim.api.nvim_create_autocmd({ 'BufReadPost', 'BufNewFile' }, {
        group = vim.api.nvim_create_augroup('penumbra', {}),
        pattern = { '*.shader', '*.cginc', '*.hlsl', '*.compute' },
        callback = function(event)
            vim.bo[event.buf].filetype = event.file:match('%.shader$') and 'shaderlab' or 'hlsl'
            vim.bo[event.buf].omnifunc = 'v:lua.vim.lsp.omnifunc'
            if vim.lsp.start then
                vim.lsp.start(client_config(command))
                return
            end
            if not client or vim.lsp.client_is_stopped(client) then
                client = vim.lsp.start_client(client_config(command))
            end
            if client then vim.lsp.buf_attach_client(event.buf, client) end
        end,
    })
end

return M
