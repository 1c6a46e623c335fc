<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="laboratory" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="tiles.png" width="256" height="144" />
 <tile id="90">
  <animation>
   <frame tileid="90" duration="220" />
   <frame tileid="139" duration="220" />
   <frame tileid="140" duration="220" />
   <frame tileid="141" duration="220" />
   <frame tileid="142" duration="220" />
   <frame tileid="143" duration="220" />
  </animation>
 </tile>
 <tile id="117" type="one_way" />
 <tile id="118" type="one_way" />
 <tile id="119" type="one_way" />
</tileset>