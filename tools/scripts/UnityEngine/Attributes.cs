// Attributes. Most speak only to Unity's editor, and are here so that scripts compile.
using System;

namespace UnityEngine {
public sealed class SerializeField : Attribute {}
public sealed class ImageEffectOpaque : Attribute {}

public interface ISerializationCallbackReceiver {
    void OnBeforeSerialize();
    void OnAfterDeserialize();
}

[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
public sealed class RequireComponent : Attribute {
    internal readonly Type[] Types;
    public RequireComponent(params Type[] requiredComponents) {
        Types = requiredComponents;
    }
}

public sealed class DefaultExecutionOrder : Attribute {
    public int order { get; }
    public DefaultExecutionOrder(int order) {
        this.order = order;
    }
}

public sealed class HideInInspector : Attribute {}
public sealed class ExecuteInEditMode : Attribute {}
public sealed class ExecuteAlways : Attribute {}
public sealed class DisallowMultipleComponent : Attribute {}
public sealed class SelectionBaseAttribute : Attribute {}
public sealed class ImageEffectAllowedInSceneView : Attribute {}
public sealed class ImageEffectTransformsToLDR : Attribute {}
public sealed class AddComponentMenu : Attribute {
    public AddComponentMenu(string menuName, int order = 0) {}
}
public sealed class ContextMenu : Attribute {
    public ContextMenu(string itemName, bool isValidateFunction = false, int priority = 0) {}
}
public sealed class HelpURLAttribute : Attribute {
    public HelpURLAttribute(string url) {}
}

public sealed class CreateAssetMenuAttribute : Attribute {
    public string fileName, menuName;
    public int order;
}

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public abstract class PropertyAttribute : Attribute {
    public int order { get; set; }
}

public sealed class RangeAttribute : PropertyAttribute {
    public RangeAttribute(float min, float max) {}
}
public sealed class MinAttribute : PropertyAttribute {
    public MinAttribute(float min) {}
}
public sealed class HeaderAttribute : PropertyAttribute {
    public HeaderAttribute(string header) {}
}
public sealed class TooltipAttribute : PropertyAttribute {
    public TooltipAttribute(string tooltip) {}
}
public sealed class SpaceAttribute : PropertyAttribute {
    public SpaceAttribute(float height = 8) {}
}
public sealed class MultilineAttribute : PropertyAttribute {
    public MultilineAttribute(int lines = 3) {}
}
public sealed class TextAreaAttribute : PropertyAttribute {
    public TextAreaAttribute(int minLines = 3, int maxLines = 3) {}
}
public sealed class ColorUsageAttribute : PropertyAttribute {
    public ColorUsageAttribute(bool showAlpha, bool hdr = false, params float[] limits) {}
}
}

namespace UnityEngine.Serialization {
[AttributeUsage(AttributeTargets.Field, AllowMultiple = true)]
public sealed class FormerlySerializedAsAttribute : Attribute {
    public string oldName { get; }
    public FormerlySerializedAsAttribute(string oldName) {
        this.oldName = oldName;
    }
}
}

namespace UnityEditor {
public sealed class MenuItem : Attribute {
    public MenuItem(string itemName, bool isValidateFunction = false, int priority = 0) {}
}
}
