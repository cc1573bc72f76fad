<?xml version="1.0" encoding="UTF-8"?>
<registry>
    <comment>A made-up API in the form of vk.xml, with one of each thing.</comment>
    <types>
        <type name="void"/>
        <type name="char"/>
        <type name="uint32_t"/>
        <type name="size_t"/>
        <type name="HWND" requires="windows.h"/>
        <type category="define">#define <name>VK_PACK</name>(high, low) \
    (((uint32_t)(high)) &lt;&lt; 22U | (uint32_t)(low))</type>
        <type category="define">// The first one
#define <name>VK_FIRST</name> <type>VK_PACK</type>(1, 2)// is packed</type>
        <type category="basetype">typedef <type>uint32_t</type> <name>VkFlags</name>;</type>
        <type category="bitmask" requires="VkJarFlagBits">typedef <type>VkFlags</type> <name>VkJarFlags</name>;</type>
        <type category="handle"><type>VK_DEFINE_HANDLE</type>(<name>VkShelf</name>)</type>
        <type category="handle" parent="VkShelf"><type>VK_DEFINE_NON_DISPATCHABLE_HANDLE</type>(<name>VkJar</name>)</type>
        <type category="define">#define <name>VK_DEFINE_HANDLE</name>(object) typedef struct object##_T* object;</type>
        <type category="define" name="VK_DEFINE_NON_DISPATCHABLE_HANDLE">#if 1
#endif</type>
        <type category="enum" name="VkResult"/>
        <type category="enum" name="VkStructureType"/>
        <type category="enum" name="VkJarFlagBits"/>
        <type category="struct" name="VkJarInfo">
            <member values="VK_STRUCTURE_TYPE_JAR_INFO"><type>VkStructureType</type> <name>sType</name></member>
            <member optional="true">const <type>void</type>* <name>pNext</name></member>
            <member optional="true"><type>VkJarFlags</type> <name>flags</name></member>
            <member api="vulkansc"><type>uint32_t</type> <name>notOurs</name></member>
            <member><type>char</type> <name>label</name>[<enum>VK_LABEL_SIZE</enum>]<comment>What is in it</comment></member>
            <member><type>size_t</type> <name>codeSize</name></member>
            <member len="latexmath:[codeSize \over 4]" altlen="codeSize / 4">const <type>uint32_t</type>* <name>pCode</name></member>
            <member len="latexmath:[\lceil codeSize \rceil]" altlen="(codeSize + 31) / 32">const <type>uint32_t</type>* <name>pMask</name></member>
            <member len="latexmath:[2 n]" altlen="2*VK_LABEL_SIZE">const <type>uint32_t</type>* <name>pBoth</name></member>
        </type>
        <type category="struct" name="VkJarInfoKHR" alias="VkJarInfo"/>
    </types>
    <enums name="API Constants">
        <enum type="uint32_t" value="16" name="VK_LABEL_SIZE"/>
        <enum type="uint64_t" value="(~0ULL)" name="VK_WHOLE"/>
    </enums>
    <enums name="VkResult" type="enum">
        <enum value="0" name="VK_SUCCESS"/>
        <enum value="2" name="VK_TIMEOUT"/>
        <enum value="5" name="VK_INCOMPLETE"/>
        <enum value="-1" name="VK_ERROR_FULL"/>
    </enums>
    <enums name="VkStructureType" type="enum">
        <enum value="7" name="VK_STRUCTURE_TYPE_JAR_INFO"/>
    </enums>
    <enums name="VkJarFlagBits" type="bitmask">
        <enum bitpos="3" name="VK_JAR_SEALED_BIT"/>
    </enums>
    <commands>
        <command successcodes="VK_SUCCESS" errorcodes="VK_ERROR_FULL">
            <proto><type>VkResult</type> <name>vkCreateJar</name></proto>
            <param><type>VkShelf</type> <name>shelf</name></param>
            <param>const <type>VkJarInfo</type>* <name>pInfo</name></param>
            <param><type>VkJar</type>* <name>pJar</name></param>
        </command>
        <command>
            <proto><type>void</type> <name>vkDestroyJar</name></proto>
            <param><type>VkShelf</type> <name>shelf</name></param>
            <param optional="true"><type>VkJar</type> <name>jar</name></param>
        </command>
        <command successcodes="VK_SUCCESS,VK_INCOMPLETE">
            <proto><type>VkResult</type> <name>vkListJars</name></proto>
            <param optional="false,true"><type>uint32_t</type>* <name>pCount</name></param>
            <param optional="true" len="pCount"><type>VkJar</type>* <name>pJars</name></param>
        </command>
        <command name="vkListJarsKHR" alias="vkListJars"/>
        <command successcodes="VK_SUCCESS,VK_TIMEOUT">
            <proto><type>VkResult</type> <name>vkWaitKHR</name></proto>
            <param><type>uint32_t</type> <name>count</name></param>
            <param><type>uint32_t</type> <name>step</name></param>
            <param len="count" stride="step">const <type>VkJar</type>* <name>pJars</name></param>
        </command>
        <command><proto><type>void</type> <name>vkWaitAgainKHR</name></proto></command>
        <command>
            <proto><type>void</type> <name>vkShowKHR</name></proto>
            <param><type>HWND</type> <name>window</name></param>
        </command>
    </commands>
    <feature api="vulkan,vulkansc" name="VK_VERSION_1_0" number="1.0">
        <require>
            <type name="VK_FIRST"/>
            <enum name="VK_WHOLE"/>
            <command name="vkCreateJar"/>
            <command name="vkDestroyJar"/>
        </require>
    </feature>
    <feature api="vulkan" name="VK_VERSION_1_1" number="1.1">
        <require><command name="vkListJars"/></require>
    </feature>
    <extensions>
        <extension name="VK_KHR_list" number="1" supported="vulkan">
            <require>
                <type name="VkJarInfoKHR"/>
                <command name="vkListJarsKHR"/>
            </require>
        </extension>
        <extension name="VK_KHR_wait" number="3" depends="VK_KHR_list,VK_VERSION_1_1" supported="vulkan">
            <require>
                <enum value="&quot;VK_KHR_wait&quot;" name="VK_KHR_WAIT_EXTENSION_NAME"/>
                <enum extends="VkResult" offset="4" dir="-" name="VK_ERROR_LATE_KHR"/>
                <enum extends="VkResult" alias="VK_ERROR_LATE_KHR" name="VK_ERROR_LATE_NV"/>
                <command name="vkWaitKHR"/>
            </require>
            <require depends="VK_VERSION_1_1"><command name="vkWaitAgainKHR"/></require>
        </extension>
        <extension name="VK_KHR_show" number="4" platform="win32" supported="vulkan">
            <require><command name="vkShowKHR"/></require>
        </extension>
        <extension name="VK_KHR_gone" number="5" supported="disabled">
            <require><enum extends="VkResult" offset="0" name="VK_GONE_KHR"/></require>
        </extension>
    </extensions>
</registry>
