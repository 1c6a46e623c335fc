<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="hills" tilewidth="16" tileheight="16" tilecount="36" columns="12">
 <image source="tiles.png" width="192" height="48" />
 <tile id="0" type="one_way" />
 <tile id="1" type="ladder" />
 <tile id="4">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="17">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="18">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="19">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
</tileset>