-- Drives the documented set-up in headless Neovim. $PENUMBRA names the program.

---@param what string
---@param condition fun(): boolean
local function wait_for(what, condition)
    assert(vim.wait(60000, condition, 10), 'waited in vain for ' .. what)
end

-- Puts the cursor at the end of the first match of `pattern`.
---@param pattern string
local function go_to(pattern)
    vim.api.nvim_win_set_cursor(0, { 1, 0 })
    assert(vim.fn.search(pattern, 'e') > 0, pattern)
end

---@param old string
---@param text string
local function substitute(old, text)
    go_to(old)
    vim.api.nvim_set_current_line((vim.api.nvim_get_current_line():gsub(old, text)))
end

local function gets_diagnostics()
    local faded = vim.api.nvim_create_namespace('penumbra_inactive')
    wait_for('inactive code', function() return #vim.api.nvim_buf_get_extmarks(0, faded, 0, -1, {}) == 1 end)
    assert(#vim.diagnostic.get(0) == 0)
    substitute('_Tint;$', '_Tnit;')
    wait_for('a diagnostic', function() return #vim.diagnostic.get(0) == 1 end)
    local fault = vim.diagnostic.get(0)[1]
    local covered = vim.api.nvim_get_current_line():sub(fault.col + 1, fault.end_col)
    assert(covered == '_Tnit', covered)
    substitute('_Tnit', '_Tint')
    wait_for('the diagnostic to go', function() return #vim.diagnostic.get(0) == 0 end)
end

local function gets_completion()
    substitute('return o;', 'return o.;')
    go_to('return o\\.;')
    local params = vim.lsp.util.make_position_params(0, 'utf-16')
    local _, response = next(vim.lsp.buf_request_sync(0, 'textDocument/completion', params, 60000))
    local labels = table.concat(vim.tbl_map(function(item) return item.label end, response.result.items), ' ')
    assert(labels == 'pos uv normal', labels)
end

local function gets_definitions()
    go_to('appdata_ba')
    vim.lsp.buf.definition()
    wait_for('the header', function() return vim.fn.expand('%:t') == 'UnityCG.cginc' end)
    assert(vim.api.nvim_get_current_line():match('^struct appdata_base'))
    assert(vim.fn.getfperm(vim.fn.expand('%:p')) == 'r--r--r--')
end

local has_passed, cause = pcall(function()
    dofile('editors/neovim/penumbra.lua').setup({ command = { os.getenv('PENUMBRA'), 'lsp' } })
    vim.cmd('edit tests/language/Toon.shader')
    gets_diagnostics()
    gets_completion()
    gets_definitions()
end)
if not has_passed then io.stderr:write(tostring(cause), '\n') end
vim.cmd(has_passed and 'qall!' or 'cquit!')
