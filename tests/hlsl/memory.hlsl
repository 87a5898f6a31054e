//// word k of a buffer is the float k here, and its matrices lie column after column
struct Item { float a; float2x2 m; row_major float2x2 r; };
StructuredBuffer<Item> items;
float4 main(float4 v : TEXCOORD0) : SV_Target {
    Item second = items.Load(1);
    return float4(items[v.x].m[v.x], second.m._m01, second.r._m01);
}
//> 11 13 12 15
//= buffer items read-only 9

//// sizes, and loads out of range
StructuredBuffer<float4> a; ByteAddressBuffer b; Buffer<float2> c;
float4 main() : SV_Target {
    uint count, stride, bytes;
    a.GetDimensions(count, stride); b.GetDimensions(bytes);
    return float4(count, stride, bytes, asfloat(b.Load2(8).y) + c[2].y + c[1000].x + c.Length);
}
//> 16 16 256 40

//// compute: a buffer is written through a parameter
RWStructuredBuffer<float2> data;
void put(RWStructuredBuffer<float2> to, uint at, float x) { to[at].y += x; }
[numthreads(8, 4, 2)] void main(uint3 id : SV_DispatchThreadID) { put(data, id.x, 0.5); data[0] = data[1].yx; }
//< 3.5 2 2 3.5
//= layout 0 0 0 8x4x2

//// compute: each of the four lanes takes its turn at an interlocked operation
RWStructuredBuffer<float> result; RWByteAddressBuffer raw;
groupshared int total[2]; groupshared uint most;
[numthreads(4, 1, 1)] void main() {
    result[0] = 0; total[0] = total[1] = most = 0; raw.Store(4, 7);
    GroupMemoryBarrierWithGroupSync();
    int before;
    InterlockedAdd(total[0], 5, before);
    InterlockedMin(total[1], -2);
    InterlockedMax(most, -1);
    raw.InterlockedCompareStore(4, 7, 9);
    result[0] = total[0]; result[1] = before; result[2] = total[1]; result[3] = (most >> 31) + raw.Load(4);
}
//< 20 15 -2 10
//= buffer total shared 2
//= buffer most shared 1
//= buffer result writable 1
//= buffer raw writable 1

//// compute: appending counts up from zero, a lane at a time
AppendStructuredBuffer<float> list;
[numthreads(4, 1, 1)] void main() { list.Append(9); }
//< 9 9 9 9 4
//= buffer list writable 1
//= buffer list counter 1

//// an image here is 4x2x2 texels
RWTexture2D<float4> image; RWTexture2DArray<uint> counts;
float4 main(float4 v : TEXCOORD0) : SV_Target {
    uint width, height, layers;
    counts.GetDimensions(width, height, layers);
    image[v.xx] = float4(image[v.xx].x, 0.5, image[v.xx].zw);
    counts[uint3(0, 0, 1)] = 1;
    InterlockedAdd(counts[uint3(0, 0, 1)], 2);
    return float4(image[v.xx].xy, counts.Load(int3(0, 0, 1)), width * height * layers);
}
//> 20 0.5 9 16

//// a discarded pixel writes nothing
RWBuffer<float> data;
float main() : SV_Target { data[0] = 7; discard; data[1] = 7; return 0; }
//< 7 1

//// what belongs to another stage or another kind of memory
groupshared float cache[4]; //! wrong-stage
float main() : SV_Target { return cache[0]; }

//// interlocked operations need shared integers
RWStructuredBuffer<float> floats; StructuredBuffer<uint> constant;
float main() : SV_Target {
    uint local = 0;
    InterlockedAdd(local, 1); //! wrong-arguments
    InterlockedAdd(floats[0], 1); //! wrong-arguments
    InterlockedAdd(constant[0], 1); //! not-assignable
    return 0;
}

//// pack_matrix holds from its line on, and a typedef keeps what held at it
#pragma pack_matrix(row_major)
typedef float2x2 Rows;
struct First { float2x2 plain; column_major float2x2 told; };
#pragma pack_matrix( column_major )
struct Item { First first; Rows kept; float2x2 plain; };
StructuredBuffer<Item> items;
float4 main() : SV_Target {
    return float4(items[0].first.plain._m01, items[0].first.told._m01, items[0].kept._m01, items[0].plain._m01);
}
//> 1 6 9 14

//// a member that hides one of its base is a uniform of its own
struct Base { float a, b; };
struct Derived : Base { float b; };
Derived data;
float2 main() : SV_Target { return float2(((Base)data).b, data.b); }
//= uniform data.a 1x1 1
//= uniform data.b.hidden1 1x1 1
//= uniform data.b 1x1 1

//// an index that is far out of range does not wrap around into the buffer
RWStructuredBuffer<float4> b;
float4 main(int4 v : V) : SV_Target {
    b[v.x << 30] = 9;
    return b[(v.x << 31) + 1];
}
//> 0 0 0 0
//< 0 1 2 3

//// compute: counters count on from their word, and down before they are read
RWStructuredBuffer<float> result; ConsumeStructuredBuffer<float> list;
[numthreads(4, 1, 1)] void main() {
    result.IncrementCounter();
    result[0] = result.DecrementCounter();
    result[1] = list.Consume();
}
//< 0 0 2

//// a buffer that is chosen at run time, an interlocked operation on a copy, and a barrier without a group
RWStructuredBuffer<uint> a, b;
void count(inout uint n) { InterlockedAdd(n, 1); } //! unsupported interlocked
float main(float v : V) : SV_Target {
    count(a[0]);
    GroupMemoryBarrier(); //! wrong-stage compute
    return (v > 0 ? a : b)[0]; //! unsupported cannot tell which
}
