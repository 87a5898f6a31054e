<testcase classname="{{folder}}" name="{{name}}" file="{{file}}">
<{{element}} type="{{verdict}}" message="{{first}}">{{all}}</{{element}}>
</testcase>
