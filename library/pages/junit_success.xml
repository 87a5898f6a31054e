<testcase classname="{{folder}}" name="{{name}}" file="{{file}}"/>
