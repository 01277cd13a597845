<?xml version="1.0"?>
<!-- An imaginary humanoid of 32 kg and 20 joints, made of boxes of even density. Its limits are chosen, not measured. -->
<robot name="hopper">
  <link name="trunk">
    <inertial><origin xyz="0 0 0.2"/><mass value="13"/><inertia ixx="0.282" iyy="0.254" izz="0.0768" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0.2"/><geometry><box size="0.15 0.22 0.46"/></geometry></visual>
    <collision><origin xyz="0 0 0.2"/><geometry><box size="0.15 0.22 0.46"/></geometry></collision>
  </link>
  <link name="head">
    <inertial><origin xyz="0 0 0.1"/><mass value="1.5"/><inertia ixx="0.00745" iyy="0.00745" izz="0.0049" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0.1"/><geometry><box size="0.14 0.14 0.2"/></geometry></visual>
    <collision><origin xyz="0 0 0.1"/><geometry><box size="0.14 0.14 0.2"/></geometry></collision>
  </link>
  <link name="left_hip">
    <inertial><origin xyz="0 0 0"/><mass value="0.8"/><inertia ixx="0.000333" iyy="0.000333" izz="0.000333" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></visual>
    <collision><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></collision>
  </link>
  <link name="left_hip_yoke">
    <inertial><origin xyz="0 0 0"/><mass value="0.6"/><inertia ixx="0.00025" iyy="0.00025" izz="0.00025" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></visual>
    <collision><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></collision>
  </link>
  <link name="left_thigh">
    <inertial><origin xyz="0 0 -0.15"/><mass value="2.8"/><inertia ixx="0.0202" iyy="0.0202" izz="0.00378" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.15"/><geometry><box size="0.09 0.09 0.28"/></geometry></visual>
    <collision><origin xyz="0 0 -0.15"/><geometry><box size="0.09 0.09 0.28"/></geometry></collision>
  </link>
  <link name="left_shank">
    <inertial><origin xyz="0 0 -0.14"/><mass value="1.6"/><inertia ixx="0.0104" iyy="0.0104" izz="0.00131" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.14"/><geometry><box size="0.07 0.07 0.27"/></geometry></visual>
    <collision><origin xyz="0 0 -0.14"/><geometry><box size="0.07 0.07 0.27"/></geometry></collision>
  </link>
  <link name="left_ankle">
    <inertial><origin xyz="0 0 0"/><mass value="0.15"/><inertia ixx="2.25e-05" iyy="2.25e-05" izz="2.25e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><box size="0.03 0.03 0.03"/></geometry></visual>
    <collision><origin xyz="0 0 0"/><geometry><box size="0.03 0.03 0.03"/></geometry></collision>
  </link>
  <link name="left_foot">
    <inertial><origin xyz="0.035 0 -0.035"/><mass value="0.55"/><inertia ixx="0.000335" iyy="0.00206" izz="0.00231" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0.035 0 -0.035"/><geometry><box size="0.21 0.08 0.03"/></geometry></visual>
    <collision><origin xyz="0.035 0 -0.035"/><geometry><box size="0.21 0.08 0.03"/></geometry></collision>
  </link>
  <link name="left_shoulder">
    <inertial><origin xyz="0 0 0"/><mass value="0.4"/><inertia ixx="0.000167" iyy="0.000167" izz="0.000167" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></visual>
    <collision><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></collision>
  </link>
  <link name="left_shoulder_yoke">
    <inertial><origin xyz="0 0 0"/><mass value="0.4"/><inertia ixx="0.000167" iyy="0.000167" izz="0.000167" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></visual>
    <collision><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></collision>
  </link>
  <link name="left_upper_arm">
    <inertial><origin xyz="0 0 -0.13"/><mass value="0.9"/><inertia ixx="0.00349" iyy="0.00349" izz="0.000375" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.13"/><geometry><box size="0.05 0.05 0.21"/></geometry></visual>
    <collision><origin xyz="0 0 -0.13"/><geometry><box size="0.05 0.05 0.21"/></geometry></collision>
  </link>
  <link name="left_forearm">
    <inertial><origin xyz="0 0 -0.11"/><mass value="0.5"/><inertia ixx="0.00173" iyy="0.00173" izz="0.000133" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.11"/><geometry><box size="0.04 0.04 0.2"/></geometry></visual>
    <collision><origin xyz="0 0 -0.11"/><geometry><box size="0.04 0.04 0.2"/></geometry></collision>
  </link>
  <link name="left_hand">
    <inertial><origin xyz="0 0 -0.04"/><mass value="0.2"/><inertia ixx="9.67e-05" iyy="0.000108" izz="4.17e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.04"/><geometry><box size="0.04 0.03 0.07"/></geometry></visual>
    <collision><origin xyz="0 0 -0.04"/><geometry><box size="0.04 0.03 0.07"/></geometry></collision>
  </link>
  <link name="right_hip">
    <inertial><origin xyz="0 0 0"/><mass value="0.8"/><inertia ixx="0.000333" iyy="0.000333" izz="0.000333" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></visual>
    <collision><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></collision>
  </link>
  <link name="right_hip_yoke">
    <inertial><origin xyz="0 0 0"/><mass value="0.6"/><inertia ixx="0.00025" iyy="0.00025" izz="0.00025" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></visual>
    <collision><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></collision>
  </link>
  <link name="right_thigh">
    <inertial><origin xyz="0 0 -0.15"/><mass value="2.8"/><inertia ixx="0.0202" iyy="0.0202" izz="0.00378" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.15"/><geometry><box size="0.09 0.09 0.28"/></geometry></visual>
    <collision><origin xyz="0 0 -0.15"/><geometry><box size="0.09 0.09 0.28"/></geometry></collision>
  </link>
  <link name="right_shank">
    <inertial><origin xyz="0 0 -0.14"/><mass value="1.6"/><inertia ixx="0.0104" iyy="0.0104" izz="0.00131" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.14"/><geometry><box size="0.07 0.07 0.27"/></geometry></visual>
    <collision><origin xyz="0 0 -0.14"/><geometry><box size="0.07 0.07 0.27"/></geometry></collision>
  </link>
  <link name="right_ankle">
    <inertial><origin xyz="0 0 0"/><mass value="0.15"/><inertia ixx="2.25e-05" iyy="2.25e-05" izz="2.25e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><box size="0.03 0.03 0.03"/></geometry></visual>
    <collision><origin xyz="0 0 0"/><geometry><box size="0.03 0.03 0.03"/></geometry></collision>
  </link>
  <link name="right_foot">
    <inertial><origin xyz="0.035 0 -0.035"/><mass value="0.55"/><inertia ixx="0.000335" iyy="0.00206" izz="0.00231" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0.035 0 -0.035"/><geometry><box size="0.21 0.08 0.03"/></geometry></visual>
    <collision><origin xyz="0.035 0 -0.035"/><geometry><box size="0.21 0.08 0.03"/></geometry></collision>
  </link>
  <link name="right_shoulder">
    <inertial><origin xyz="0 0 0"/><mass value="0.4"/><inertia ixx="0.000167" iyy="0.000167" izz="0.000167" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></visual>
    <collision><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></collision>
  </link>
  <link name="right_shoulder_yoke">
    <inertial><origin xyz="0 0 0"/><mass value="0.4"/><inertia ixx="0.000167" iyy="0.000167" izz="0.000167" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></visual>
    <collision><origin xyz="0 0 0"/><geometry><box size="0.05 0.05 0.05"/></geometry></collision>
  </link>
  <link name="right_upper_arm">
    <inertial><origin xyz="0 0 -0.13"/><mass value="0.9"/><inertia ixx="0.00349" iyy="0.00349" izz="0.000375" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.13"/><geometry><box size="0.05 0.05 0.21"/></geometry></visual>
    <collision><origin xyz="0 0 -0.13"/><geometry><box size="0.05 0.05 0.21"/></geometry></collision>
  </link>
  <link name="right_forearm">
    <inertial><origin xyz="0 0 -0.11"/><mass value="0.5"/><inertia ixx="0.00173" iyy="0.00173" izz="0.000133" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.11"/><geometry><box size="0.04 0.04 0.2"/></geometry></visual>
    <collision><origin xyz="0 0 -0.11"/><geometry><box size="0.04 0.04 0.2"/></geometry></collision>
  </link>
  <link name="right_hand">
    <inertial><origin xyz="0 0 -0.04"/><mass value="0.2"/><inertia ixx="9.67e-05" iyy="0.000108" izz="4.17e-05" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.04"/><geometry><box size="0.04 0.03 0.07"/></geometry></visual>
    <collision><origin xyz="0 0 -0.04"/><geometry><box size="0.04 0.03 0.07"/></geometry></collision>
  </link>
  <joint name="neck" type="fixed">
    <parent link="trunk"/><child link="head"/><origin xyz="0 0 0.48"/>
  </joint>
  <joint name="left_hip_pitch" type="revolute">
    <parent link="trunk"/><child link="left_hip"/><origin xyz="0 0.085 -0.05"/>
    <axis xyz="0 1 0"/><limit lower="-2.2" upper="1" effort="150" velocity="25"/>
  </joint>
  <joint name="left_hip_roll" type="revolute">
    <parent link="left_hip"/><child link="left_hip_yoke"/><origin xyz="0 0 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.4" upper="0.9" effort="120" velocity="25"/>
  </joint>
  <joint name="left_hip_yaw" type="revolute">
    <parent link="left_hip_yoke"/><child link="left_thigh"/><origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-0.8" upper="0.8" effort="80" velocity="25"/>
  </joint>
  <joint name="left_knee" type="revolute">
    <parent link="left_thigh"/><child link="left_shank"/><origin xyz="0 0 -0.33"/>
    <axis xyz="0 1 0"/><limit lower="0" upper="2.5" effort="220" velocity="30"/>
  </joint>
  <joint name="left_ankle_pitch" type="revolute">
    <parent link="left_shank"/><child link="left_ankle"/><origin xyz="0 0 -0.33"/>
    <axis xyz="0 1 0"/><limit lower="-1.2" upper="0.8" effort="90" velocity="25"/>
  </joint>
  <joint name="left_ankle_roll" type="revolute">
    <parent link="left_ankle"/><child link="left_foot"/><origin xyz="0 0 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.4" upper="0.4" effort="40" velocity="25"/>
  </joint>
  <joint name="left_shoulder_roll" type="revolute">
    <parent link="trunk"/><child link="left_shoulder"/><origin xyz="0 0.16 0.42"/>
    <axis xyz="1 0 0"/><limit lower="-0.5" upper="3" effort="50" velocity="35"/>
  </joint>
  <joint name="left_shoulder_pitch" type="revolute">
    <parent link="left_shoulder"/><child link="left_shoulder_yoke"/><origin xyz="0 0 0"/>
    <axis xyz="0 1 0"/><limit lower="-2" upper="2" effort="50" velocity="35"/>
  </joint>
  <joint name="left_shoulder_yaw" type="revolute">
    <parent link="left_shoulder_yoke"/><child link="left_upper_arm"/><origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-1.6" upper="3" effort="30" velocity="35"/>
  </joint>
  <joint name="left_elbow" type="revolute">
    <parent link="left_upper_arm"/><child link="left_forearm"/><origin xyz="0 0 -0.26"/>
    <axis xyz="0 1 0"/><limit lower="-2.5" upper="0" effort="30" velocity="35"/>
  </joint>
  <joint name="left_wrist" type="fixed">
    <parent link="left_forearm"/><child link="left_hand"/><origin xyz="0 0 -0.24"/>
  </joint>
  <joint name="right_hip_pitch" type="revolute">
    <parent link="trunk"/><child link="right_hip"/><origin xyz="0 -0.085 -0.05"/>
    <axis xyz="0 1 0"/><limit lower="-2.2" upper="1" effort="150" velocity="25"/>
  </joint>
  <joint name="right_hip_roll" type="revolute">
    <parent link="right_hip"/><child link="right_hip_yoke"/><origin xyz="0 0 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.9" upper="0.4" effort="120" velocity="25"/>
  </joint>
  <joint name="right_hip_yaw" type="revolute">
    <parent link="right_hip_yoke"/><child link="right_thigh"/><origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-0.8" upper="0.8" effort="80" velocity="25"/>
  </joint>
  <joint name="right_knee" type="revolute">
    <parent link="right_thigh"/><child link="right_shank"/><origin xyz="0 0 -0.33"/>
    <axis xyz="0 1 0"/><limit lower="0" upper="2.5" effort="220" velocity="30"/>
  </joint>
  <joint name="right_ankle_pitch" type="revolute">
    <parent link="right_shank"/><child link="right_ankle"/><origin xyz="0 0 -0.33"/>
    <axis xyz="0 1 0"/><limit lower="-1.2" upper="0.8" effort="90" velocity="25"/>
  </joint>
  <joint name="right_ankle_roll" type="revolute">
    <parent link="right_ankle"/><child link="right_foot"/><origin xyz="0 0 0"/>
    <axis xyz="1 0 0"/><limit lower="-0.4" upper="0.4" effort="40" velocity="25"/>
  </joint>
  <joint name="right_shoulder_roll" type="revolute">
    <parent link="trunk"/><child link="right_shoulder"/><origin xyz="0 -0.16 0.42"/>
    <axis xyz="1 0 0"/><limit lower="-3" upper="0.5" effort="50" velocity="35"/>
  </joint>
  <joint name="right_shoulder_pitch" type="revolute">
    <parent link="right_shoulder"/><child link="right_shoulder_yoke"/><origin xyz="0 0 0"/>
    <axis xyz="0 1 0"/><limit lower="-2" upper="2" effort="50" velocity="35"/>
  </joint>
  <joint name="right_shoulder_yaw" type="revolute">
    <parent link="right_shoulder_yoke"/><child link="right_upper_arm"/><origin xyz="0 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-3" upper="1.6" effort="30" velocity="35"/>
  </joint>
  <joint name="right_elbow" type="revolute">
    <parent link="right_upper_arm"/><child link="right_forearm"/><origin xyz="0 0 -0.26"/>
    <axis xyz="0 1 0"/><limit lower="-2.5" upper="0" effort="30" velocity="35"/>
  </joint>
  <joint name="right_wrist" type="fixed">
    <parent link="right_forearm"/><child link="right_hand"/><origin xyz="0 0 -0.24"/>
  </joint>
</robot>
