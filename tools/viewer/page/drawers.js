// What a property's attributes ask of an inspector, as Unity reads them.

/**
 * @typedef {import('./server.js').Property} Property
 * @typedef {[string, number][]} Options
 */

/**
 * @param {string} names
 * @returns {Options} numbered from 0
 */
const numbered = (names) => names.split(',').map((name, index) => [name.trim(), index]);

/** @type {Map<string, Options>} Unity's enums that shaders name, without their namespaces. */
const namedEnums = new Map([
    ['BlendMode', numbered('Zero, One, DstColor, SrcColor, OneMinusDstColor, SrcAlpha, OneMinusSrcColor, DstAlpha, ' +
        'OneMinusDstAlpha, SrcAlphaSaturate, OneMinusSrcAlpha')],
    ['BlendOp', numbered('Add, Subtract, ReverseSubtract, Min, Max')],
    ['ColorWriteMask', [['None', 0], ['Alpha', 1], ['Blue', 2], ['Green', 4], ['Red', 8], ['RGB', 14], ['All', 15]]],
    ['CompareFunction', numbered('Disabled, Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always')],
    ['CullMode', numbered('Off, Front, Back')],
    ['StencilOp', numbered('Keep, Zero, Replace, IncrementSaturate, DecrementSaturate, Invert, IncrementWrap, ' +
        'DecrementWrap')],
    ['FilterMode', numbered('Point, Bilinear, Trilinear')],
    ['TextureWrapMode', numbered('Repeat, Clamp, Mirror, MirrorOnce')],
    ['ShadowCastingMode', numbered('Off, On, TwoSided, ShadowsOnly')],
    ['RenderQueue', [['Background', 1000], ['Geometry', 2000], ['AlphaTest', 2450], ['GeometryLast', 2500],
        ['Transparent', 3000], ['Overlay', 4000]]],
]);

// The hidden properties that Unity's own inspectors show as menus.
/** @type {Record<string, string[]>} */
const standardModes = {_Mode: ['Rendering Mode', 'Opaque, Cutout, Fade, Transparent']};
const editorMenus = new Map([
    ['StandardShaderGUI', standardModes],
    ['AutodeskInteractiveShaderGUI', standardModes],
    ['StandardParticlesShaderGUI', {
        _Mode: ['Rendering Mode', 'Opaque, Cutout, Fade, Transparent, Additive, Subtractive, Modulate'],
        _ColorMode: ['Color Mode', 'Multiply, Additive, Subtractive, Overlay, Color, Difference'],
    }],
]);

/** @param {string} name */
const withoutNamespace = (name) => name.slice(name.lastIndexOf('.') + 1).trim();

/**
 * @param {string} text a type's name, or names and numbers in turn
 * @returns {Options | undefined}
 */
function enumOptions(text) {
    const parts = text.split(',').map((part) => part.trim());
    if (parts.length === 1) return namedEnums.get(withoutNamespace(text));
    /** @type {Options} */
    const options = [];
    for (let i = 0; i + 1 < parts.length; i += 2) options.push([parts[i], Number(parts[i + 1])]);
    return options.every(([, number]) => Number.isFinite(number)) ? options : undefined;
}

/**
 * @param {Property} property
 * @param {string} editor the shader's CustomEditor
 */
export function readDrawers(property, editor) {
    const attributes = property.attributes.map(({name, arguments: text}) => ({
        name: name.replace(/^Material|(Drawer|Decorator)$/g, '').toLowerCase(), text: text.trim(),
    }));
    /** @param {string} wanted */
    const textOf = (wanted) => attributes.find(({name}) => name === wanted)?.text;
    /** @param {string[]} wanted */
    const has = (...wanted) => attributes.some(({name}) => wanted.includes(name));
    const menus = editorMenus.get(withoutNamespace(editor)) ?? {};
    const menu = Object.hasOwn(menus, property.name) ? menus[property.name] : undefined;
    const [keywords, enumText] = [menu?.[1] ?? textOf('keywordenum'), textOf('enum') ?? textOf('thrywideenum')];
    // Poiyomi's inspector keeps options after a label, marks sections with properties, and draws their switches itself.
    const label = menu?.[0] ?? (property.label.replace(/--\{.*/s, '').trim() || property.name);
    const startsSection = editor.startsWith('Thry.') && /^m_(?!end)/.test(property.name);
    const keyword = textOf('thrytoggle')?.match(/^(?!true|false)\w+/)?.[0];
    return {
        label,
        keyword,
        headers: startsSection ? [label] : attributes.filter(({name}) => name === 'header').map(({text}) => text),
        space: attributes.filter(({name}) => name === 'space')
            .reduce((sum, {text}) => sum + (Number(text || 6) || 0), 0),
        isHidden: !menu && !keyword && has('hideininspector', 'perrendererdata'),
        isToggle: attributes.some(({name}) => name.includes('toggle')),
        isWhole: has('intrange') || property.type === 'Integer',
        isHdr: has('hdr'),
        isNormalMap: has('normal'),
        hasPlacement: !has('noscaleoffset'),
        power: Math.max(Number(textOf('powerslider')), 0) || 1,
        options: keywords ? numbered(keywords) : enumText ? enumOptions(enumText) : undefined,
    };
}

/** @typedef {ReturnType<typeof readDrawers>} Drawers */
