//// vertex: ports, in old spellings and any case
struct Out { float4 at : POSITION; nointerpolation float2 uv[2] : texcoord1; float2x3 m : BASIS; int id : ID; };
Out main(float4 at : Position, uint id : SV_VertexID) { return (Out)at.y; }
//> 2 2 2 2
//= input POSITION0 4
//= input SV_VERTEXID0 1 system flat
//= output SV_POSITION0 4 system
//= output TEXCOORD1 2 flat
//= output TEXCOORD2 2 flat
//= output BASIS0 2
//= output BASIS1 2
//= output BASIS2 2
//= output ID0 1 flat

//// a fragment's old semantics, and VFACE as +1 or -1
void main(fixed facing : VFACE, float2 at : VPOS, out float3 color : COLOR1, out float depth : DEPTH) {
    color = float3(facing, at);
    depth = 0.5;
}
//> 1 1 2
//= input SV_ISFRONTFACE0 1 system flat
//= input SV_POSITION0 2 system
//= output SV_TARGET1 3 system
//= output SV_DEPTH0 1 system

//// vertex: beside SV_POSITION, POSITION is a name like any other
void main(inout float4 old : POSITION, out float4 at : SV_POSITION) { at = old; }
//= output POSITION0 4
//= output SV_POSITION0 4 system

//// vertex: an output that is never written
struct Out {
    float4 at : SV_POSITION;
    float2 uv : TEXCOORD0; //! output-not-written
    float3 some : TEXCOORD1;
    float late : TEXCOORD2;
};
void fill(inout Out o, float x) { o.some.x = 1; if (x > 0) o.late = 1; }
Out main(float4 at : POSITION) { Out o; o.at = at; fill(o, at.x); return o; }

//// vertex: faults of semantics come together with those of the body
struct Out {
    float4 at : SV_POSITON; //! bad-semantic
    float2 uv : TEXCOORD0;
    float2 again : TEXCOORD; //! bad-semantic
    float2 bare; //! bad-semantic
};
Out main(float4 at : POSITION) {
    return (Out)missing; //! undeclared
}

//// a fragment's result needs a target
float4 main() : TEXCOORD0 { return 0; } //! bad-semantic

//// geometry: the inputs of vertex n are 10 n higher, and each vertex's first word is noted, with -1 for a cut
struct V { float4 at : SV_POSITION; };
void put(V v, inout TriangleStream<V> stream) { stream.Append(v); }
[maxvertexcount(4)] [instance(2)]
void main(triangle V corners[3], uint id : SV_PrimitiveID, inout TriangleStream<V> stream) {
    for (int i = 2; i >= 0; i--) put(corners[i], stream);
    stream.RestartStrip();
    put(corners[id], stream);
}
//^ 21 11 1 -1 11
//= layout 3 4 2 0x0x0
//= input SV_POSITION0 4 system per-vertex
//= input SV_PRIMITIVEID0 1 system flat

//// geometry: what it must have
struct V { float4 at : SV_POSITION; };
void main( //! bad-entry maxvertexcount
    line V ends[3], //! bad-entry 2 vertices
    float loose : TEXCOORD0, //! bad-semantic
    inout LineStream<V> stream) {}

//// hull: the patch function sees the points that the entry point makes
struct V { float x : X; };
struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
RWBuffer<float> seen;
Patch factors(InputPatch<V, 4> given, const OutputPatch<V, 3> made) {
    seen[0] = given[3].x; seen[1] = made[0].x; seen[2] = made[2].x;
    return (Patch)1;
}
[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
[patchconstantfunc("factors")] [outputcontrolpoints(3)]
V main(InputPatch<V, 4> given, uint id : SV_OutputControlPointID) { V v = {given[id].x * 2}; return v; }
//> 2
//< 31 2 42
//= layout 4 3 2 0x0x0
//= output X0 1 per-vertex
//= output SV_TESSFACTOR0 1 system
//= output SV_TESSFACTOR1 1 system
//= output SV_TESSFACTOR2 1 system
//= output SV_INSIDETESSFACTOR0 1 system

//// hull: the factors must suit the domain
struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Patch factors() { return (Patch)1; } //! bad-entry 4 of SV_TessFactor
[domain("quad")] [partitioning("integer")] [outputtopology("point")] [patchconstantfunc("factors")] [outputcontrolpoints(1)]
float main() : X { return 0; }

//// hull: misspelt attributes
void factors() {}
[domain("triangle")] //! bad-entry "tri", "quad" or "isoline"
[patchconstantfunc("factor")] //! entry-not-found did you mean 'factors'
[outputcontrolpoints(33)] //! bad-entry
[partitioning("integer")] [outputtopology("point")] float main() : X { return 0; }

//// domain: points, and the values of the whole patch
struct V { float x : X; };
struct Patch { float edges[2] : SV_TessFactor; float x : X; };
[domain("isoline")]
float4 main(Patch patch, const OutputPatch<V, 2> points, float2 uv : SV_DomainLocation) : SV_POSITION {
    return float4(points[1].x, patch.x, uv);
}
//> 11 1 1 2
//= input SV_TESSFACTOR0 1 system
//= input SV_TESSFACTOR1 1 system
//= input X0 1
//= input X0 1 per-vertex
//= input SV_DOMAINLOCATION0 2 system

//// compute: a group has a limit
[numthreads(64, 64, 1)] void main() {} //! bad-entry

//// vertex: a struct returned as POSITION keeps its fields' semantics
struct V { float4 position : POSITION; float color : COLOR0; };
V main() : POSITION { V v = {float4(1, 2, 3, 4), 5}; return v; }
//> 1 2 3 4
//= output SV_POSITION0 4 system
//= output COLOR0 1

//// vertex: outputs that cannot be
struct Out {
    float3 at : SV_POSITION; //! bad-semantic four components
    float4 many[130] : TEXCOORD0; //! limit at most 128
    Texture2D map; //! bad-entry cannot pass between stages
};
Out main() { return (Out)0; }

//// there are eight targets
float main() : SV_Target8 { return 0; } //! bad-semantic SV_Target7

//// a semantic may end in _centroid
float main(float v : TEXCOORD1_centroid) : SV_Target { return v; }
//= input TEXCOORD1 1

//// geometry: it takes vertices and one stream
struct V { float4 at : SV_POSITION; };
[maxvertexcount(1)] void main( //! bad-entry needs a parameter
    inout PointStream<V> first,
    inout PointStream<V> second) {} //! unsupported second stream

//// compute: it returns nothing
[numthreads(1, 1, 1)] float main() { return 0; } //! bad-entry must be void
