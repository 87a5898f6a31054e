// The channel to Penumbra. Commands gather in a buffer, which is sent when an answer is needed or the event is over.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using UnityEngine;

namespace Penumbra {
// src/scripts/run.h has these two too.
enum Kind { Scene, Node, Renderer, Camera, Light, Projector, Material, Shader, Mesh, Texture, Asset }
enum Notice { Answer, Start, Step, BeforeCamera, AfterObjects, Image }

// Takes apart one of Penumbra's messages.
sealed unsafe class Message {
    readonly byte[] bytes;
    int at;

    public Message(byte[] bytes) {
        this.bytes = bytes;
    }

    int Skip(int size) => (at += size) - size;
    public int Int() => BitConverter.ToInt32(bytes, Skip(4));
    public long Long() => BitConverter.ToInt64(bytes, Skip(8));
    public bool Bool() => Int() != 0;
    public float Float() => BitConverter.ToSingle(bytes, Skip(4));
    public double Double() => BitConverter.ToDouble(bytes, Skip(8));
    public Vector2 Vector2() => new Vector2(Float(), Float());
    public Vector3 Vector3() => new Vector3(Float(), Float(), Float());
    public string Text() => Encoding.UTF8.GetString(Block<byte>(1));

    public T[] Block<T>(int itemSize) {
        int size = Int();
        var items = new T[size / itemSize];
        GCHandle pin = GCHandle.Alloc(items, GCHandleType.Pinned);
        if (size > 0) Marshal.Copy(bytes, Skip((size + 3) & ~3), pin.AddrOfPinnedObject(), size);
        pin.Free();
        return items;
    }

    public T[] List<T>(Func<T> read) {
        var items = new T[Int()];
        for (int i = 0; i < items.Length; i++) items[i] = read();
        return items;
    }
}

// Puts a message together. A string or an array becomes a counted block, and an object[] stands for its items.
sealed unsafe class Writer {
    public byte[] Bytes = new byte[4096];
    public int Length;

    void Put(void *source, int size) {
        int padded = (size + 3) & ~3;
        if (Bytes.Length - Length < padded) Array.Resize(ref Bytes, Math.Max(checked(Length + padded), Length * 2));
        fixed(byte *place = Bytes) Buffer.MemoryCopy(source, place + Length, size, size);
        Length += padded;
    }

    public void Put(int number) {
        if (Bytes.Length - Length < 4) Array.Resize(ref Bytes, Length * 2);
        fixed(byte *place = Bytes) * (int *)(place + Length) = number;
        Length += 4;
    }

    void PutPinned(object value, int size) {
        GCHandle pin = GCHandle.Alloc(value, GCHandleType.Pinned);
        Put((void *)pin.AddrOfPinnedObject(), size);
        pin.Free();
    }

    void PutNumbers(float[] numbers) {
        Put(numbers.Length * 4);
        fixed(float *first = numbers) Put(first, numbers.Length * 4);
    }

    void PutArray(Array array) {
        int size = checked(array.Length * Marshal.SizeOf(array.GetType().GetElementType()));
        Put(size);
        PutPinned(array, size);
    }

    public void Put(object value) {
        if (value is int) Put((int)value);
        else if (value == null) Put(0);
        else if (value is UnityEngine.Object) Put(((UnityEngine.Object)value).LiveId);
        else if (value is float[]) PutNumbers((float[])value);
        else if (value is bool) Put((bool)value ? 1 : 0);
        else if (value is Enum) Put(Convert.ToInt32(value));
        else if (value is string) PutArray(Encoding.UTF8.GetBytes((string)value));
        else if (value is object[]) PutAll((object[])value);
        else if (value is Array) PutArray((Array)value);
        else if (value is Matrix4x4) PutPinned(((Matrix4x4)value).transpose, sizeof(Matrix4x4));
        else if (value is Writer) PutWriter((Writer)value);
        else PutPinned(value, Marshal.SizeOf(value));
    }

    void PutWriter(Writer inner) {
        Put(inner.Length);
        fixed(byte *first = inner.Bytes) Put(first, inner.Length);
    }

    public void PutAll(params object[] values) {
        foreach (object value in values) Put(value);
    }
}

static unsafe class Bridge {
    public const int Channel = 3, SceneId = 1;
    const int BatchBytes = 1 << 16, Interrupted = 4;
    static readonly Writer batch = new Writer { Length = 4 };
    static readonly Dictionary<string, int> nameIds = new Dictionary<string, int>();
    static readonly List<string> names = new List<string>();
    [ThreadStatic]
    public static bool IsMainThread;

    [DllImport("libc", SetLastError = true)]
    static extern IntPtr read(int descriptor, byte *bytes, IntPtr size);
    [DllImport("libc", SetLastError = true)]
    static extern IntPtr write(int descriptor, byte *bytes, IntPtr size);

    static void Transfer(byte[] bytes, int size, bool isSending) {
        Watchdog.IsWaiting = true;
        fixed(byte *first = bytes) {
            for (int done = 0; done < size;) {
                var rest = (IntPtr)(size - done);
                int count = (int)(isSending ? write(Channel, first + done, rest) : read(Channel, first + done, rest));
                if (count > 0) done += count;
                else if (count == 0 || Marshal.GetLastWin32Error() != Interrupted) Watchdog.Die();
            }
        }
        Watchdog.IsWaiting = false;
    }

    public static void Send(Command command, params object[] arguments) {
        if (!IsMainThread) throw new UnityException("the scene can only be used from the main thread");
        int start = batch.Length;
        try {
            batch.Put((int)command);
            batch.PutAll(arguments);
        } catch {
            batch.Length = start;
            throw;
        }
        if (batch.Length > BatchBytes) Flush();
    }

    // Even an empty message tells Penumbra that the host is alive.
    public static void Flush() {
        fixed(byte *first = batch.Bytes) * (int *)first = batch.Length - 4;
        Transfer(batch.Bytes, batch.Length, true);
        batch.Length = 4;
    }

    public static Message Ask(Command command, params object[] arguments) {
        Send(command, arguments);
        Flush();
        return Await();
    }

    // Handles the events that come before the next answer.
    public static Message Await() {
        var header = new byte[4];
        while (true) {
            Transfer(header, header.Length, false);
            var bytes = new byte[BitConverter.ToInt32(header, 0)];
            Transfer(bytes, bytes.Length, false);
            var message = new Message(bytes);
            var notice = (Notice)message.Int();
            if (notice == Notice.Answer) return message;
            Program.Handle(notice, message);
        }
    }

    // A name crosses once, and is a number afterwards.
    public static int Name(string name) {
        int id;
        if (nameIds.TryGetValue(name ?? "", out id)) return id;
        Send(Command.Name, name ?? "");
        names.Add(name ?? "");
        return nameIds[name ?? ""] = names.Count - 1;
    }

    // A number that Shader.PropertyToID never gave names nothing.
    public static int Checked(int name) => name >= 0 && name < names.Count ? name : Name("");
    public static string NameOf(int name) => names[Checked(name)];
}

// The members that src/scripts/fields.c lists. What is read is kept until the next step.
static class Fields {
    static readonly Dictionary<long, double[]> known = new Dictionary<long, double[]>();

    static long Key(int id, int name) => (long)id << 32 | (uint)(name ^ id << 8);
    public static void Forget() => known.Clear();

    public static double[] GetAll(int id, string field) {
        int name = Bridge.Name(field);
        double[] values;
        if (known.TryGetValue(Key(id, name), out values)) return values;
        Message answer = Bridge.Ask(Command.GetField, id, name);
        return known[Key(id, name)] = answer.List(answer.Double);
    }

    public static float Float(int id, string field) => (float)GetAll(id, field)[0];
    public static int Int(int id, string field) => (int)(long)GetAll(id, field)[0];
    public static bool Bool(int id, string field) => Int(id, field) != 0;
    public static T Link<T>(int id, string field)
        where T : UnityEngine.Object => World.Find(Int(id, field)) as T;

  public static Vector4 Vector(int id, string field) {
        double[] values = GetAll(id, field);
        var vector = new Vector4();
        for (int i = 0; i < values.Length; i++) vector[i] = (float)values[i];
        return vector;
    }

    public static void Set(int id, string field, params double[] values) {
        int name = Bridge.Name(field);
        known.Remove(Key(id, name));
        Bridge.Send(Command.SetField, id, name, Array.ConvertAll(values, value => (object)value));
    }

    public static void SetBool(int id, string field, bool value) => Set(id, field, value? 1: 0);
    public static void SetVector(int id, string field, Vector4 v) => Set(id, field, v.x, v.y, v.z, v.w);
    public static void SetLink(int id, string field, UnityEngine.Object to) => Set(id, field, to? to.LiveId: 0);
}
}
