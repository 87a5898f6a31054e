<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Penumbra" {{counts}}>
<testsuite name="{{title}}" {{counts}}>
{{cases}}</testsuite>
</testsuites>
