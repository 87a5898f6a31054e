// The commonest parts of Unity's UI, so that a script with a label or a slider still does the rest of its work. Nobody
// touches them, and they are not drawn.
using System;
using Penumbra;
using UnityEngine.Events;

namespace UnityEngine.Events {
public delegate void UnityAction();
public delegate void UnityAction<T>(T argument);

[Serializable]
public abstract class UnityEventBase {
    internal bool HasSavedListeners;

    internal void Announce() {
        if (HasSavedListeners) Report.Unsupported("calling the listeners that were set in the inspector");
    }
}

[Serializable]
public class UnityEvent : UnityEventBase {
    UnityAction listeners;
    public void AddListener(UnityAction call) => listeners += call;
    public void RemoveListener(UnityAction call) => listeners -= call;
    public void RemoveAllListeners() => listeners = null;

    public void Invoke() {
        Announce();
        listeners?.Invoke();
    }
}

[Serializable]
public class UnityEvent<T> : UnityEventBase {
    UnityAction<T> listeners;
    public void AddListener(UnityAction<T> call) => listeners += call;
    public void RemoveListener(UnityAction<T> call) => listeners -= call;
    public void RemoveAllListeners() => listeners = null;

    public void Invoke(T argument) {
        Announce();
        listeners?.Invoke(argument);
    }
}
}

namespace UnityEngine.EventSystems {
public class BaseEventData {}

public class PointerEventData : BaseEventData {
    public Vector2 position, delta, pressPosition;
    public int pointerId, clickCount;
}

public interface IPointerClickHandler {
    void OnPointerClick(PointerEventData eventData);
}
public interface IPointerDownHandler {
    void OnPointerDown(PointerEventData eventData);
}
public interface IPointerUpHandler {
    void OnPointerUp(PointerEventData eventData);
}
public interface IPointerEnterHandler {
    void OnPointerEnter(PointerEventData eventData);
}
public interface IPointerExitHandler {
    void OnPointerExit(PointerEventData eventData);
}
public interface IBeginDragHandler {
    void OnBeginDrag(PointerEventData eventData);
}
public interface IDragHandler {
    void OnDrag(PointerEventData eventData);
}
public interface IEndDragHandler {
    void OnEndDrag(PointerEventData eventData);
}
}

namespace UnityEngine.UI {
// One is made when a field names it.
public abstract class Widget : Behaviour {
    internal static void Show<T>(ref T field, T value) {
        if (!Equals(field, value)) Report.Unsupported("drawing UI");
        field = value;
    }
}

public sealed class Text : Widget {
    string shown = "";
    public string text {
        get => shown;
        set => Show(ref shown, value);
    }
    internal override void TakeSaved(int fields) => shown = Value.Read(fields)["m_Text"].Text;
}

public sealed class Button : Widget {
    public UnityEvent onClick { get; } = new UnityEvent();
}

public sealed class Toggle : Widget {
    bool shown;
    public UnityEvent<bool> onValueChanged { get; } = new UnityEvent<bool>();
    public bool isOn {
        get => shown;
        set => Show(ref shown, value);
    }
    internal override void TakeSaved(int fields) => shown = Value.Read(fields)["m_IsOn"].Number != 0;
}

public sealed class Slider : Widget {
    float shown;
    public UnityEvent<float> onValueChanged { get; } = new UnityEvent<float>();
    public float value {
        get => shown;
        set => Show(ref shown, value);
    }
    internal override void TakeSaved(int fields) => shown = Value.Read(fields)["m_Value"].Float;
}
}
