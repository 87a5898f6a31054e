//// names, each reported once and with the nearest one
float4 _Color;
float4 main(float4 v : TEXCOORD0) : SV_Target {
    flaot3 a = 1; //! unknown-type did you mean 'float3'
    vec2 b = a.xy; //! unknown-type did you mean 'float2'
    v += _Colour * a.q + b; //! undeclared did you mean '_Color'
    v += _Colour;
    v = normalise(v); //! undeclared did you mean 'normalize'
    return mix(v, v, 0.5); //! undeclared did you mean 'lerp'
}

//// types
struct S { float normal; };
sampler2D map;
float4 main(float4 v : TEXCOORD0) : SV_Target {
    S s = 0; //! type-mismatch without a cast
    float3 a = v.xy; //! type-mismatch more components
    a = float3(1.0); //! component-count
    float b[2] = {1, 2, 3}; //! component-count
    a.x = s.nromal; //! no-such-member did you mean 'normal'
    a.x = a.w; //! no-such-member
    a.x = a.xg; //! no-such-member
    a.x = a[3]; //! bad-index
    a.x = a.x[0]; //! bad-index
    a = a & 1; //! bad-operand
    s = s + s; //! bad-operand
    v = (float4x4)1 * v; //! type-mismatch mul()
    if (a > 0) a = 0; //! type-mismatch any()
    v = map.Sample(v.xy); //! no-such-member
    return a; //! type-mismatch
}

//// writing
static const float k = 1;
Texture2D t;
void f(out float x) { x = 1; }
float main(float4 v : TEXCOORD0) : SV_Target {
    k = 2; //! not-assignable
    v.xx = 1; //! not-assignable
    f(v.x + 1); //! not-assignable
    t[v.xy] = 1; //! not-assignable
    return 1++; //! not-assignable
}

//// calls
float one(float3 a) { return 1; }
float two(float2 a, int b) { return 1; }
float two(int2 a, float b) { return 1; }
sampler2D map;
float main(float4 v : TEXCOORD0) : SV_Target {
    one(v.xy); //! wrong-arguments argument 1
    one(); //! wrong-arguments takes 1 argument
    two(v); //! wrong-arguments no overload
    two((bool2)v, true); //! ambiguous-call
    lerp(v, v); //! wrong-arguments
    cross(v.xy, v.xy); //! wrong-arguments
    tex2Dlod(map, v.xy); //! wrong-arguments
    tex2D(v, v.xy); //! wrong-arguments
    return countbits(v.x); //! wrong-arguments
}

//// declarations
float a;
int a; //! redefinition
float f() { return 1; }
float f() { return 2; } //! redefinition
struct S { float x; int x; }; //! redefinition
int n = 3;
float b[n]; //! not-constant static const
float c[]; //! bad-declaration
float d[0]; //! bad-declaration
struct T { T inner; }; //! bad-declaration
float main() : SV_Target {
    float x; float x; //! redefinition
    float point = 1; //! hlsl-syntax reserved
    return point + b[0] + c[0];
}

//// statements
void nothing() { return 1; } //! type-mismatch
float something() {} //! missing-return
float sometimes(float x) { switch (x) { default: x = 1; } return x; } //! case-falls-through
float unwritten(float x);
float endless(float x) { return endless(x); } //! recursion
float main(float v : TEXCOORD0) : SV_Target {
    break; //! misplaced-statement
    switch (v) {
    case 1: v = 2; //! case-falls-through
    case 2: break;
    case 2: break; //! redefinition
    }
    v = unwritten(v); //! missing-body
    return sometimes(v) + endless(v);
}

//// syntax errors do not hide each other, nor cause others
struct S { float a; float b float c; }; //! hlsl-syntax
struct T { float a; } //! hlsl-syntax expected ';' after '}'
float broken(float a float b) { return a; } //! hlsl-syntax
float main(float4 v : TEXCOORD0) : SV_Target {
    float a = 1 //! hlsl-syntax expected ';' after '1'
    float b = (a + ; //! hlsl-syntax expected an expression
    for (int i = 0; i < ; i++) { a += b; } //! hlsl-syntax
    if (a > b { a = 1; } else { a = 2; } //! hlsl-syntax
    S s; s.c = broken(a, b);
    a = missing; //! undeclared
    return max(a, b; //! hlsl-syntax
}
} //! hlsl-syntax closes nothing

//// a brace that is never closed
float f(float x) { //! hlsl-syntax never closed
    return x;

float main() : SV_Target { return f(1) + missing; } //! undeclared

//// a macro that is not defined
struct S {
    float a : TEXCOORD0;
    SOME_COORDS(1) //! unknown-type
    float b : TEXCOORD2;
};
float main(S s) : SV_Target { return s.a + s.b + s.fog; }

//// warnings
const float GAIN = 2; //! const-without-static
float4 main(float4 v : TEXCOORD0) : SV_Target {
    for (int i = 0, k = 0; i < 2; i++, k++) v.x = (v.y++, v.z);
    v.xyz = (1, 0, 0.5); //! comma-expression float3
    return v;
}
//> 0.5 0.5 0.5 4

//// the entry point is misspelt //! entry-not-found did you mean 'mian'
float mian() : SV_Target { return 0; }

//// what is judged only in code that can run
static const bool ALWAYS = true;
float a[2];
float fine(float x) { if (ALWAYS) return x; else x = a[5]; }
float sometimes(float x) { if (x > 0) return 1; } //! missing-return
float unused(float x) { return noise(x); }
float main(float v : TEXCOORD0) : SV_Target {
    v += noise(v); //! wrong-stage
    return fine(v) + sometimes(v) + a[2]; //! bad-index
}

//// modifiers, parameters and attributes
static uniform float a; //! bad-declaration
void f(out const float x) {} //! bad-declaration
void g(float x = 1, float y) {} //! bad-declaration
void h(out float x) { x = 1; }
float main(float2 v : TEXCOORD0) : SV_Target {
    uniform float b; //! bad-declaration
    h(v); //! wrong-arguments receives
    [loop] [unroll] for (;;) {} //! bad-declaration
    float v; //! redefinition
    return 0;
}

//// a stray word, or a macro that is not defined, costs no declaration after it
SOME_INPUTS //! unknown-type
float4 first;
SOME_TEXTURE(map) //! unknown-type
float4 second, third;
StructuredBuffer<uint64_t> wide; //! unsupported
float main() : SV_Target {
    return first.q + second + third + wide[0]; //! no-such-member
}

//// a missing '{' is one fault, and so is a misspelt keyword
float f(float x) {
    if (x > 0)
        x = 1;
    }
    x.x += 1; //! hlsl-syntax outside any function
    return x;
}
float g(float x)
    float y = x; //! hlsl-syntax expected '{'
    return y;
}
struc S { float a; }; //! unknown-type did you mean 'struct'
float main(float c : TEXCOORD0) : SV_Target {
    S s;
    If (c > 0) { c = f(c) + g(c); } //! undeclared did you mean 'if'
    if (c > 0) { c = 1; };
    else //! hlsl-syntax follows no 'if'
        c = _Map_ST.x; //! undeclared write 'float4 _Map_ST;'
    retrun c * 2; //! unknown-type did you mean 'return'
}

//// a struct that is never closed
struct S { //! hlsl-syntax never closed
    float a : TEXCOORD0;
float main(S s) : SV_Target { return s.a; }

//// a struct has no size until it ends
struct S {
    float a;
    typedef S Pair[2];             //! bad-declaration no array of 'S'
    typedef Buffer<S> Table;       //! bad-declaration not complete
    static float b = ((S)1).a;     //! type-mismatch cannot convert
    float4 c;
};
float main() : SV_Target { return 0; }
