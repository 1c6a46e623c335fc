<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="surface" tilewidth="16" tileheight="16" tilecount="144" columns="48">
 <image source="surface.png" width="768" height="48" />
 <tile id="46" type="passable" />
 <tile id="47" type="passable" />
 <tile id="48" type="passable" />
 <tile id="49" type="passable" />
 <tile id="50" type="passable" />
 <tile id="51" type="passable" />
 <tile id="52" type="passable" />
 <tile id="53" type="passable" />
 <tile id="63" type="one_way" />
 <tile id="64" type="one_way" />
 <tile id="65" type="one_way" />
 <tile id="85" type="passable" />
</tileset>