#!/bin/sh
# Fills the working folder with the files that a page's examples name. Usage: furnish.sh PAGE
set -eu
root=$(dirname "$0")/../..
fence='```'
code=$(sed -n "/^$fence/,/^$fence/p" "$1")

# stand_in SOURCE NAME...: copies the project's file to each of those names that the page uses.
stand_in() {
    source=$root/$1
    shift
    for name; do
        case $code in
        *"$name"*) mkdir -p "$(dirname "$name")" && cp -R "$source" "$name" ;;
        esac
    done
}

for folder in examples/demo examples/materials examples/topics tests/debugger; do
    stand_in $folder $folder
done
stand_in tests/docs/penumbra build/penumbra
stand_in tests/docs/Rim.shader Rim.shader Toon.shader Water.shader Tint.shader blur.shader
stand_in tests/docs/Wall.mat Assets/Materials/Wall.mat Assets/Materials/Sail.mat
stand_in tests/docs/Level.unity Assets/Scenes/Level.unity Assets/Prefabs/Crate.prefab Assets/Bloom.unity
stand_in tests/docs/Ship.fbx Ship.fbx Assets/Models/Ship.fbx Hero.fbx Moves.fbx guard.fbx
stand_in tests/scripts/Green.cs Blur.cs Spin.cs Glow.cs
stand_in examples/topics/textures/spot.png brick.png
cp "$root/examples/topics/textures/spot.png" photo.png
cp "$root/tests/docs/Rim.shader" Any.shader

case $code in
*" scene.yaml"*) echo "camera: {background: [0, 0, 1]}" >scene.yaml ;;
esac
case $code in
*Water.unitypackage*)
    guid=0123456789abcdef0123456789abcdef
    mkdir $guid
    cp "$root/tests/docs/Wall.mat" $guid/asset
    echo "guid: $guid" >$guid/asset.meta
    echo Assets/Water/Lake.mat >$guid/pathname
    tar -czf Water.unitypackage $guid
    ;;
esac
